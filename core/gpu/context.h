// The process-wide headless OpenGL compute context, created through EGL.
#pragma once

#include "core/gpu/gpu.h"

#include <chrono>
#include <map>

namespace raygrove::inline gpu {

/// A shader storage buffer. It must be created, used and destroyed within `runOnGpu()`.
class GpuBuffer {
public:
    /// Throws `Error` if the device cannot allocate `byteCount` bytes.
    explicit GpuBuffer(size_t byteCount, const void* data = nullptr);

    template <class Element, class Allocator>
    explicit GpuBuffer(const std::vector<Element, Allocator>& elements)
        : GpuBuffer(elements.size() * sizeof(Element), elements.data())
    {
    }

    GpuBuffer(const GpuBuffer&) = delete;
    ~GpuBuffer();

    void clear() const;
    void write(std::span<const std::byte> bytes) const;
    void read(std::span<std::byte> bytes) const;

    template <class Value>
    Value readFirst() const
    {
        Value value{};
        read(std::as_writable_bytes(std::span(&value, 1)));
        return value;
    }

    unsigned handle = 0;
};

class Gpu {
public:
    /// Must match `groupSize` in common.comp.
    static constexpr size_t groupSize = 256;

    /// Binds `buffers` to consecutive binding points from 0. The first four `arguments` set the uniform
    /// `arguments`, and the last four set `floatArguments`.
    void dispatch(const char* shader, size_t threadCount, std::initializer_list<const GpuBuffer*> buffers,
                  std::array<uint32_t, 8> arguments);

    /// Blocks until the device is idle, and adds the time since the previous call to `seconds`.
    void accumulateElapsedTime(double& seconds);

    [[noreturn]] void throwContextLost() const;

    Text name;
    size_t maxBufferBytes = 0;
    GpuTimes times;

private:
    std::map<const char*, unsigned> m_programs;
    std::chrono::steady_clock::time_point m_intervalStart;
};

/// Runs `task` on a thread that has no other OpenGL context. Concurrent calls are serialized.
void runOnGpu(const Progress& progress, const std::function<void(Gpu&)>& task);

} // namespace raygrove::inline gpu
