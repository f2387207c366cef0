// skia-canvas refuses to open a window on a Vulkan device of type CPU. This driver hands every call
// to Mesa's software renderer and changes one answer: the type of the device.
#include <dlfcn.h>
#include <string.h>
#include <vulkan/vulkan.h>

static void *mesa;
static PFN_vkGetPhysicalDeviceProperties describe;
static PFN_vkGetPhysicalDeviceProperties2 describe_more;

__attribute__((constructor)) static void load(void) { mesa = dlopen("libvulkan_lvp.so", RTLD_NOW); }

static void pose(VkPhysicalDevice device, VkPhysicalDeviceProperties *answer) {
  describe(device, answer);
  answer->deviceType = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
}

static void pose_more(VkPhysicalDevice device, VkPhysicalDeviceProperties2 *answer) {
  describe_more(device, answer);
  answer->properties.deviceType = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
}

static int starts(const char *name, const char *prefix) {
  return strncmp(name, prefix, strlen(prefix)) == 0;
}

PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char *name) {
  PFN_vkGetInstanceProcAddr find = dlsym(mesa, "vk_icdGetInstanceProcAddr");
  PFN_vkVoidFunction found = find(instance, name);
  if (!found || !starts(name, "vkGetPhysicalDeviceProperties")) return found;
  if (starts(name, "vkGetPhysicalDeviceProperties2")) {
    describe_more = (PFN_vkGetPhysicalDeviceProperties2)found;
    return (PFN_vkVoidFunction)pose_more;
  }
  describe = (PFN_vkGetPhysicalDeviceProperties)found;
  return (PFN_vkVoidFunction)pose;
}

PFN_vkVoidFunction vk_icdGetPhysicalDeviceProcAddr(VkInstance instance, const char *name) {
  PFN_vkGetInstanceProcAddr find = dlsym(mesa, "vk_icdGetPhysicalDeviceProcAddr");
  return find(instance, name);
}

VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
  VkResult (*agree)(uint32_t *) = dlsym(mesa, "vk_icdNegotiateLoaderICDInterfaceVersion");
  return agree(version);
}
