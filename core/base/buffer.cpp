#include "core/base/buffer.h"

#include <tbb/scalable_allocator.h>

#include <algorithm>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace raygrove::inline base {

namespace {

constexpr size_t cacheLineSize = 64;
constexpr size_t hugePageSize = 2 << 20;

/// AddressSanitizer checks only the blocks of the system allocator.
#if __has_feature(address_sanitizer)
constexpr bool usesSystemAllocator = true;
#else
constexpr bool usesSystemAllocator = false;
#endif

class LargeBlockResource : public std::pmr::memory_resource {
    void* do_allocate(size_t byteCount, size_t) override { return allocateBlock(byteCount); }
    void do_deallocate(void* block, size_t, size_t) override { freeBlock(block); }
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

} // namespace

std::pmr::memory_resource& getLargeBlockResource()
{
    static LargeBlockResource resource;
    return resource;
}

void* allocateBlock(size_t byteCount)
{
    if constexpr (usesSystemAllocator)
        return operator new(byteCount, std::align_val_t{cacheLineSize});
    // Zeroing one huge page takes less time than faulting in half of it as small pages.
    const bool isLarge = byteCount >= hugePageSize / 2;
    const size_t alignment = isLarge ? hugePageSize : cacheLineSize;
    const size_t paddedByteCount = std::max(alignment, (byteCount + alignment / 2) / alignment * alignment);
    void* const block = scalable_aligned_malloc(std::max(byteCount, paddedByteCount), alignment);
    if (!block)
        throw std::bad_alloc();
    if (isLarge)
        adviseHugePages(block, paddedByteCount);
    return block;
}

void freeBlock(void* block)
{
    if constexpr (usesSystemAllocator)
        operator delete(block, std::align_val_t{cacheLineSize});
    else
        scalable_aligned_free(block);
}

void releaseScratch()
{
    scalable_allocation_command(TBBMALLOC_CLEAN_ALL_BUFFERS, nullptr);
}

void adviseHugePages([[maybe_unused]] void* start, [[maybe_unused]] size_t byteCount)
{
#ifdef __linux__
    if (std::align(hugePageSize, hugePageSize, start, byteCount))
        madvise(start, byteCount / hugePageSize * hugePageSize, MADV_HUGEPAGE);
#endif
}

} // namespace raygrove::inline base
