// Uninitialized and scratch storage for large arrays.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <memory_resource>
#include <ranges>
#include <span>
#include <type_traits>
#include <vector>

namespace raygrove::inline base {

/// Maximum SIMD lane count of any kernel.
inline constexpr size_t maxLaneCount = 16;

/// Requests huge pages for a range that is not yet faulted in, which reduces page faults and speeds up random
/// access.
void adviseHugePages(void* start, size_t byteCount);

/// Returns a memory resource that uses allocateBlock().
std::pmr::memory_resource& getLargeBlockResource();

template <class Element>
void reserveWithHugePages(std::vector<Element>& elements, size_t count)
{
    elements.reserve(count);
    adviseHugePages(elements.data(), count * sizeof(Element));
}

/// Returns cache-line-aligned memory; a large block has huge pages. Freed blocks are cached between builds,
/// whereas the system allocator would map and zero them again.
void* allocateBlock(size_t byteCount);
void freeBlock(void* block);

/// Releases the cached blocks to the operating system.
void releaseScratch();

template <class Element>
struct BlockAllocator {
    using value_type = Element;
    /// Constructing an element from this leaves it uninitialized.
    struct Uninitialized {};

    BlockAllocator() = default;
    template <class Other>
    explicit BlockAllocator(BlockAllocator<Other>)
    {
    }

    static Element* allocate(size_t count)
    {
        return static_cast<Element*>(allocateBlock(count * sizeof(Element)));
    }
    static void deallocate(Element* elements, size_t) { freeBlock(elements); }
    static void construct(Element*, Uninitialized) {}
    bool operator==(const BlockAllocator&) const = default;
};

template <class Element>
using BlockVector = std::vector<Element, BlockAllocator<Element>>;

/// Returns a vector whose `size` elements are not written, so that a parallel loop can initialize them.
template <class Element>
    requires std::is_trivially_copyable_v<Element>
BlockVector<Element> makeUninitializedVector(size_t size)
{
    const auto tags =
        std::views::repeat(typename BlockAllocator<Element>::Uninitialized(), std::ptrdiff_t(size));
    return BlockVector<Element>(tags.begin(), tags.end());
}

/// A cache-line-aligned, uninitialized array; its page faults occur on the threads that first write it.
template <class Element>
    requires std::is_trivially_copyable_v<Element>
class Buffer {
public:
    Buffer() = default;
    explicit Buffer(size_t size) : m_elements(BlockAllocator<Element>::allocate(size)), m_size(size) {}

    Element* data() const { return m_elements.get(); }
    size_t size() const { return m_size; }
    Element& operator[](size_t index) const { return data()[index]; }
    std::span<Element> span() const { return {data(), m_size}; }

private:
    struct Deleter {
        void operator()(Element* elements) const { freeBlock(elements); }
    };
    std::unique_ptr<Element, Deleter> m_elements;
    size_t m_size = 0;
};

/// An array with inline storage for up to `InlineCapacity` elements, and heap storage beyond that.
template <class Element, size_t InlineCapacity>
class SmallBuffer {
public:
    explicit SmallBuffer(size_t size)
        : m_heapStorage(size > InlineCapacity ? Buffer<Element>(size) : Buffer<Element>())
    {
    }

    Element* data() { return m_heapStorage.data() ? m_heapStorage.data() : m_inlineStorage.data(); }

private:
    std::array<Element, InlineCapacity> m_inlineStorage;
    Buffer<Element> m_heapStorage;
};

} // namespace raygrove::inline base
