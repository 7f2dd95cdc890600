// The part of hipRTC that a test calls. It leaves the work to the command in HIPRTC_COMMAND.
#include <hip/hiprtc.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

hiprtcResult hiprtcCreateProgram(hiprtcProgram *, const char *source, const char *, int count,
                                 const char *const *headers, const char *const *names) {
  std::filesystem::remove_all("rtc");
  std::filesystem::create_directory("rtc");
  std::ofstream("rtc/source.hip") << source;
  for (int i = 0; i < count; ++i)
    std::ofstream(std::string("rtc/") + names[i]) << headers[i];
  return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcCompileProgram(hiprtcProgram, int count, const char *const *options) {
  std::ofstream list("rtc/options");
  for (int i = 0; i < count; ++i)
    list << options[i] << std::endl;
  return std::system(std::getenv("HIPRTC_COMMAND")) ? HIPRTC_ERROR_COMPILATION : HIPRTC_SUCCESS;
}

hiprtcResult hiprtcGetCodeSize(hiprtcProgram, size_t *size) {
  *size = std::filesystem::file_size("rtc/code");
  return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcGetCode(hiprtcProgram, char *code) {
  std::ifstream("rtc/code", std::ios::binary).read(code, std::filesystem::file_size("rtc/code"));
  return HIPRTC_SUCCESS;
}
