#include "core/gpu/context.h"

#include "core/base/error.h"
#include "core/gpu/devices.h"
#include "generated/shaders.h"

#include <algorithm>
#include <format>
#include <future>

namespace raygrove::inline gpu {

namespace {

void throwOnGlError()
{
    const GLenum error = glGetError();
    const Text& name = getDeviceContext().gpu.name;
    if (error == GL_CONTEXT_LOST)
        getDeviceContext().gpu.throwContextLost();
    if (error != GL_NO_ERROR)
        throw Error(error == GL_OUT_OF_MEMORY
                        ? Text::tr("Out of memory on %1 (GL_OUT_OF_MEMORY).").arg(name)
                        : Text::tr("OpenGL error %1 on %2.").arg(std::format("{:#x}", error)).arg(name));
}

GLuint compileProgram(const char* shader)
{
    const std::array sources{shaders::common, shader};
    const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, sources.size(), sources.data());
    GLint isLinked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &isLinked);
    if (isLinked)
        return program;
    std::array<char, 1000> log{};
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    glDeleteProgram(program);
    throw Error(Text::tr("Shader compilation failed on %1: %2")
                    .arg(getDeviceContext().gpu.name)
                    .arg(std::string(log.data())));
}

} // namespace

GpuBuffer::GpuBuffer(size_t byteCount, const void* data)
{
    if (const Gpu& gpu = getDeviceContext().gpu; byteCount > gpu.maxBufferBytes)
        throw Error(Text::tr("The requested buffer size of %1 MiB exceeds the maximum of %2 MiB on %3.")
                        .arg((byteCount >> 20) + 1)
                        .arg(gpu.maxBufferBytes >> 20)
                        .arg(gpu.name));
    glGenBuffers(1, &handle);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, handle);
    glBufferData(GL_SHADER_STORAGE_BUFFER, std::max<size_t>(byteCount, 4), byteCount > 0 ? data : nullptr,
                 GL_STATIC_COPY);
    try {
        throwOnGlError();
    } catch (const Error&) {
        glDeleteBuffers(1, &handle);
        throw;
    }
}

GpuBuffer::~GpuBuffer()
{
    glDeleteBuffers(1, &handle);
}

void GpuBuffer::clear() const
{
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, handle);
    glClearBufferData(GL_SHADER_STORAGE_BUFFER, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
}

void GpuBuffer::write(std::span<const std::byte> bytes) const
{
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, handle);
    glBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, bytes.size(), bytes.data());
}

void GpuBuffer::read(std::span<std::byte> bytes) const
{
    // A lost context leaves `bytes` unmodified; zero it so that stale data is not interpreted as a result.
    std::ranges::fill(bytes, std::byte{0});
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, handle);
    glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, bytes.size(), bytes.data());
    throwOnGlError();
}

void Gpu::dispatch(const char* shader, size_t threadCount, std::initializer_list<const GpuBuffer*> buffers,
                   std::array<uint32_t, 8> arguments)
{
    GLuint& program = m_programs[shader];
    program = program ? program : compileProgram(shader);
    glUseProgram(program);
    for (GLuint binding = 0; const GpuBuffer* buffer : buffers)
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding++, buffer->handle);
    glUniform4uiv(glGetUniformLocation(program, "arguments"), 1, arguments.data());
    glUniform4uiv(glGetUniformLocation(program, "floatArguments"), 1, &arguments[4]);

    // OpenGL guarantees at least 65,535 work groups per dimension.
    const size_t groupCount = std::max<size_t>((threadCount + groupSize - 1) / groupSize, 1);
    const size_t rowCount = (groupCount + 65'534) / 65'535;
    glDispatchCompute((groupCount + rowCount - 1) / rowCount, rowCount, 1);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
}

void Gpu::throwContextLost() const
{
    throw Error(Text::tr("The OpenGL context on %1 was lost, so its results were discarded. Restart Raygrove "
                         "to use the GPU again.")
                    .arg(name));
}

void Gpu::accumulateElapsedTime(double& seconds)
{
    glFinish();
    throwOnGlError();
    const auto now = std::chrono::steady_clock::now();
    seconds += std::chrono::duration<double>(now - std::exchange(m_intervalStart, now)).count();
}

void runOnGpu(const Progress& progress, const std::function<void(Gpu&)>& task)
{
    static std::timed_mutex mutex;
    std::unique_lock lock(mutex, std::defer_lock);
    while (!lock.try_lock_for(std::chrono::milliseconds(10)))
        progress.throwIfCancelled();
    getLastGpuTimes() = std::async(std::launch::async, [&] {
                            DeviceContext& deviceContext = getDeviceContext();
                            if (!deviceContext.makeCurrent())
                                throw Error(Text::tr("OpenGL error %1 on %2.")
                                                .arg(std::format("{:#x}", eglGetError()))
                                                .arg(deviceContext.gpu.name));
                            const std::unique_ptr<DeviceContext, void (*)(DeviceContext*)> releaseGuard(
                                &deviceContext, [](DeviceContext*) { eglReleaseThread(); });
                            double idleSeconds = 0;
                            deviceContext.gpu.accumulateElapsedTime(idleSeconds);
                            deviceContext.gpu.times = {};
                            task(deviceContext.gpu);
                            return deviceContext.gpu.times;
                        }).get();
}

} // namespace raygrove::inline gpu
