#include "core/gpu/devices.h"

#include "core/base/error.h"

#include <algorithm>
#include <cctype>
#include <deque>
#include <format>
#include <future>
#include <mutex>

namespace raygrove::inline gpu {

namespace {

std::optional<DeviceContext> createDeviceContext(EGLDeviceEXT device)
{
    const auto getPlatformDisplay =
        reinterpret_cast<PFNEGLGETPLATFORMDISPLAYEXTPROC>(eglGetProcAddress("eglGetPlatformDisplayEXT"));
    DeviceContext deviceContext{getPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr)};
    if (!eglInitialize(deviceContext.display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API))
        return std::nullopt;
    // Without reset notification, a lost context discards commands without an error. Some drivers do not
    // support it.
    for (const EGLint strategy : {EGL_LOSE_CONTEXT_ON_RESET, EGL_NO_RESET_NOTIFICATION}) {
        const std::array<EGLint, 9> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                               4,
                                               EGL_CONTEXT_MINOR_VERSION,
                                               3,
                                               EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                               EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                               EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                               strategy,
                                               EGL_NONE};
        if (deviceContext.context == EGL_NO_CONTEXT)
            deviceContext.context =
                eglCreateContext(deviceContext.display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    }
    if (deviceContext.context == EGL_NO_CONTEXT || !deviceContext.makeCurrent())
        return std::nullopt;

    const std::string& renderer = deviceContext.renderer =
        reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    deviceContext.isSoftware =
        std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader", "SWR", "Basic Render"},
                            [&](const char* name) { return renderer.contains(name); });
    GLint64 maxBlockSize = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &maxBlockSize);
    deviceContext.gpu.maxBufferBytes = std::min<GLint64>(maxBlockSize, INT32_MAX);
    eglReleaseThread();
    return deviceContext;
}

std::deque<EGLDeviceEXT> queryEglDevices()
{
    const auto queryDevices =
        reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    std::array<EGLDeviceEXT, 32> devices{};
    EGLint deviceCount = 0;
    if (!queryDevices || !queryDevices(devices.size(), devices.data(), &deviceCount) || deviceCount == 0)
        throw Error(
            Text::tr("No GPU is available: %1")
                .arg(Text::tr("EGL enumerated no devices. Check that a graphics driver is installed.")));
    return std::span(devices).first(deviceCount) | std::ranges::to<std::deque>();
}

/// The devices that support OpenGL 4.3. Creating a context can power up a GPU, so they are probed on demand.
class DeviceList {
public:
    /// Returns null if there are at most `index` devices.
    DeviceContext* findByIndex(size_t index)
    {
        for (; index >= m_devices.size() && !m_unprobedDevices.empty(); m_unprobedDevices.pop_front())
            // A new thread, since the calling one may have another OpenGL context.
            if (auto device =
                    std::async(std::launch::async, createDeviceContext, m_unprobedDevices.front()).get())
                addDevice(std::move(*device));
        if (m_devices.empty())
            throw Error(Text::tr("No GPU is available: %1")
                            .arg(Text::tr("no device supports OpenGL 4.3, which compute shaders require.")));
        return index < m_devices.size() ? &m_devices[index] : nullptr;
    }

    DeviceContext* findFirst(const std::function<bool(const DeviceContext&)>& isMatch)
    {
        size_t index = 0;
        while (findByIndex(index) && !isMatch(m_devices[index]))
            ++index;
        return findByIndex(index);
    }

    std::vector<std::string> listNames()
    {
        findByIndex(SIZE_MAX);
        return m_devices | std::views::transform(&DeviceContext::renderer) | std::ranges::to<std::vector>();
    }

private:
    void addDevice(DeviceContext device)
    {
        const std::string renderer = device.renderer;
        for (int number = 2; std::ranges::contains(m_devices, device.renderer, &DeviceContext::renderer);)
            device.renderer = std::format("{} #{}", renderer, number++);
        device.gpu.name = device.isSoftware ? Text::tr("%1 (software renderer)").arg(device.renderer)
                                            : Text::fromLiteral(device.renderer);
        m_devices.push_back(std::move(device));
    }

    std::deque<EGLDeviceEXT> m_unprobedDevices = queryEglDevices();
    std::deque<DeviceContext> m_devices;
};

DeviceContext& resolveSelector(DeviceList& devices, const std::string& selector)
{
    if (selector.empty()) {
        DeviceContext* hardwareDevice = devices.findFirst(std::not_fn(&DeviceContext::isSoftware));
        return hardwareDevice ? *hardwareDevice : *devices.findByIndex(0);
    }
    // A longer number, such as 4090, is part of a name.
    const bool isIndex =
        selector.size() <= 2 && selector.find_first_not_of("0123456789") == std::string::npos;
    const auto toLower = [](unsigned char character) { return std::tolower(character); };
    if (DeviceContext* device = isIndex ? devices.findByIndex(std::stoul(selector))
                                        : devices.findFirst([&](const DeviceContext& candidate) {
                                              return std::ranges::contains_subrange(
                                                  candidate.renderer, selector, {}, toLower, toLower);
                                          }))
        return *device;
    std::string choices;
    for (int index = 0; const std::string& name : devices.listNames())
        choices += std::format("{}{} \"{}\"", choices.empty() ? "" : ", ", index++, name);
    throw Error(Text::tr("No GPU matches \"%1\"; expected an index or part of a name from: %2.")
                    .arg(selector)
                    .arg(choices));
}

/// Never destroyed, since drivers unload before static destructors run.
struct DeviceSelection {
    static DeviceSelection& getInstance()
    {
        static auto* const instance = new DeviceSelection;
        return *instance;
    }

    /// The caller must hold `devicesMutex`.
    DeviceList& getDevices() { return devices ? *devices : devices.emplace(); }

    std::mutex devicesMutex; ///< Held while probing, which is slow.
    std::optional<DeviceList> devices;
    std::mutex selectorMutex;
    std::string selector;
    std::atomic<DeviceContext*> activeDevice = nullptr;
};

} // namespace

std::vector<std::string> listGpus()
{
    DeviceSelection& selection = DeviceSelection::getInstance();
    const std::scoped_lock lock(selection.devicesMutex);
    return selection.getDevices().listNames();
}

bool selectGpu(const std::string& selector)
{
    DeviceSelection& selection = DeviceSelection::getInstance();
    const std::scoped_lock lock(selection.selectorMutex);
    if (!selection.activeDevice)
        selection.selector = selector;
    return selection.selector == selector;
}

DeviceContext& getDeviceContext()
{
    DeviceSelection& selection = DeviceSelection::getInstance();
    if (!selection.activeDevice) {
        const std::scoped_lock lock(selection.devicesMutex, selection.selectorMutex);
        selection.activeDevice = &resolveSelector(selection.getDevices(), selection.selector);
    }
    return *selection.activeDevice;
}

Text getGpuName()
{
    return getDeviceContext().gpu.name;
}

} // namespace raygrove::inline gpu
