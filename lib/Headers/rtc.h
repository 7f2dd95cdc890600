/* nvrtcCompileProgram. hipRTC hands its options to Clang, so NVRTC's are translated first. */
#ifndef HIPSHIFT_RTC_H
#define HIPSHIFT_RTC_H

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <nvrtc.h>
static inline nvrtcResult hipshift_rtcCompileProgram(nvrtcProgram program, int count,
                                                     const char *const *options) {
  return nvrtcCompileProgram(program, count, options);
}
#else
#include <hip/hiprtc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The rest of `option` after its hyphens and one of the blank-separated `names`, or null. */
static inline const char *hipshift_rtc_match(const char *option, const char *names) {
  if (*option != '-')
    return NULL;
  option += option[1] == '-' ? 2 : 1;
  while (*names) {
    const size_t length = strcspn(names, " ");
    if (!strncmp(option, names, length) && strchr("= ", option[length]))
      return option + length;
    names += length + (names[length] != 0);
  }
  return NULL;
}

/* Writes Clang's options for one of NVRTC's to `out`, at most three, and returns their end. It
 * moves `next` past a value that is an argument of its own. What it does not know is left to
 * hipRTC. */
static inline const char **hipshift_rtc_translate(const char *option, const char *const **next,
                                                  const char *const *end, const char **out) {
  static const char *const with_values[][2] = {
      {"define-macro D", "-D"},
      {"undefine-macro U", "-U"},
      {"include-path I", "-I"},
      {"pre-include include", "-include"},
      {"gpu-architecture arch", NULL}, /* hipRTC compiles for the current device */
      {"maxrregcount ptxas-options Xptxas dopt Ofast-compile Ofc jump-table-density jtd "
       "optimization-info opt-info diag-error diag-suppress diag-warn time split-compile "
       "frandom-seed fdevice-time-trace create-pch use-pch pch-dir pch-verbose pch-messages "
       "instantiate-templates-in-pch modify-stack-limit device-stack-protector brief-diagnostics "
       "brief-diag builtin-move-forward builtin-initializer-list relocatable-device-code rdc",
       NULL}};
  /* The names, the option for `=true`, and the one for `=false`. */
  static const char *const switches[][3] = {
      {"ftz", "-fgpu-flush-denormals-to-zero", "-fno-gpu-flush-denormals-to-zero"},
      {"fmad", "-ffp-contract=fast-honor-pragmas", "-ffp-contract=off"},
      {"prec-div prec-sqrt", NULL, NULL}, /* the exact result is always allowed */
      {"use_fast_math", "-fgpu-approx-transcendentals", NULL},
      {"dlink-time-opt dlto gen-opt-lto", "-fgpu-rdc", NULL},
      {"generate-line-info lineinfo", "-gline-tables-only", NULL},
      {"device-debug G", "-g", NULL},
      {"disable-warnings", "-w", NULL},
      {"fdevice-syntax-only device-c dc device-w dw extensible-whole-program ewp restrict "
       "extra-device-vectorization device-int128 device-float128 minimal pch no-cache "
       "no-source-include display-error-number err-no no-display-error-number no-err-no "
       "device-as-default-execution-space default-device",
       NULL, NULL}};
  const char *rest;
  size_t i;
  for (i = 0; i < sizeof with_values / sizeof *with_values; ++i) {
    if (!(rest = hipshift_rtc_match(option, with_values[i][0])))
      continue;
    rest = *rest ? rest + strspn(rest, "= ") : *next < end ? *(*next)++ : "";
    if (with_values[i][1])
      *out++ = with_values[i][1], *out++ = rest;
    else if (!strncmp(option, "--gpu-architecture=gfx", 22))
      *out++ = option;
    return out;
  }
  if (hipshift_rtc_match(option, "use_fast_math")) {
    *out++ = "-fgpu-flush-denormals-to-zero";
    *out++ = "-fno-hip-fp32-correctly-rounded-divide-sqrt";
  }
  for (i = 0; i < sizeof switches / sizeof *switches; ++i)
    if ((rest = hipshift_rtc_match(option, switches[i][0])))
      return (*out = switches[i][strcmp(rest, "=false") ? 1 : 2]) ? out + 1 : out;
  if ((rest = hipshift_rtc_match(option, "std"))) {
    rest = *rest ? rest + 1 : *next < end ? *(*next)++ : "";
    /* hipRTC's own header needs C++11, and the support headers C++14. */
    if (!strcmp(rest, "c++03") || !strcmp(rest, "c++11"))
      rest = "c++14";
    return *out++ = "--std", *out++ = rest, out;
  }
  return *out++ = option, out;
}

static inline hiprtcResult hipshift_rtcCompileProgram(hiprtcProgram program, int count,
                                                      const char *const *options) {
  const char *const rocm = getenv("ROCM_PATH");
  const char *const *end;
  const char **all, **out;
  char headers[4096];
  hiprtcResult result;
  if (count < 0 || (count && !options))
    return HIPRTC_ERROR_INVALID_INPUT;
  if (!(all = out = (const char **)malloc((3 * (size_t)count + 3) * sizeof *all)))
    return HIPRTC_ERROR_OUT_OF_MEMORY;
  /* NVRTC's default, and the folder for those of HIP's headers that hipRTC does not hold. */
  snprintf(headers, sizeof headers, "%s/include", rocm && *rocm ? rocm : "/opt/rocm");
  *out++ = "-std=c++17", *out++ = "-idirafter", *out++ = headers;
  for (end = options + count; options < end;) {
    const char *const option = *options++;
    out = option ? hipshift_rtc_translate(option, &options, end, out) : out;
  }
  result = hiprtcCompileProgram(program, (int)(out - all), all);
  free((void *)all);
  return result;
}
#endif

#ifdef __cplusplus
extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {
template <class Program>
inline auto rtcCompileProgram(const Program &program, int count, const char *const *options)
    -> decltype(hipshift_rtcCompileProgram(program, count, options)) {
  return hipshift_rtcCompileProgram(program, count, options);
}
} // namespace HIPSHIFT_ABI
} // namespace hipshift
}
#endif

#endif
