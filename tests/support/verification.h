// Test helper for verifying a single tree.
#pragma once

#include "core/analysis/verification.h"

namespace raygrove {

inline VerificationResult verifyTestTree(const std::shared_ptr<const Tree>& tree, size_t rayCount)
{
    Progress progress;
    return verifyTree(*tree, {rayCount}, progress);
}

} // namespace raygrove
