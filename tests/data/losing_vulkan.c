// A Vulkan loader that passes everything on to the real one, but loses the device once the file $LOSE exists.
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { VK_ERROR_DEVICE_LOST = -4 };
static void *(*instance_function)(void *, const char *), *(*device_function)(void *, const char *);
static int (*real_submit)(void *, unsigned, void *, void *), (*wait_idle)(void *);

static int submit(void *queue, unsigned count, void *submits, void *fence) {
    int result = real_submit(queue, count, submits, fence);
    if (unlink(getenv("LOSE")) != 0) return result;
    // A lost device runs nothing, so the caller may free what it submitted.
    wait_idle(queue);
    return VK_ERROR_DEVICE_LOST;
}

static void *get_device_function(void *device, const char *name) {
    if (strcmp(name, "vkQueueSubmit") != 0) return device_function(device, name);
    real_submit = device_function(device, name);
    wait_idle = device_function(device, "vkQueueWaitIdle");
    return submit;
}

void *vkGetInstanceProcAddr(void *instance, const char *name) {
    if (!instance_function) instance_function = dlsym(dlopen(getenv("REAL_VULKAN"), RTLD_NOW), "vkGetInstanceProcAddr");
    if (strcmp(name, "vkGetDeviceProcAddr") != 0) return instance_function(instance, name);
    device_function = instance_function(instance, name);
    return get_device_function;
}
