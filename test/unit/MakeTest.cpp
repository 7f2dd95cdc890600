#include "BuildFileHarness.h"

namespace hipshift {
namespace {

constexpr StringRef Definitions =
    "ROCM_PATH ?= /opt/rocm\nGPU_TARGETS ?= gfx942\n"
    "HIPCC = $(ROCM_PATH)/bin/hipcc $(addprefix --offload-arch=,$(GPU_TARGETS))\n\n";

class Make : public testing::Test, public FakeProject {
protected:
  /// The ported Makefile, less the definitions at its top.
  std::string body(StringRef Text, StringRef Name = "Makefile") {
    const std::string Ported = port(Name, Text);
    StringRef Rest = Ported;
    if (!Rest.consume_front(Definitions))
      Rest.consume_front("ROCM_PATH ?= /opt/rocm\n\n");
    return Rest.str();
  }

  std::string flags(StringRef Flags) {
    const std::string Ported = body(fmt::format("a.o:\n\tnvcc {} -c a.cu\n", Flags));
    return StringRef(Ported).split("$(HIPCC)").second.rsplit("-c a.cu").first.trim().str();
  }
};

TEST_F(Make, FlagsKeepTheirMeaning) {
  const std::pair<StringRef, StringRef> Cases[] = {
      {"-use_fast_math", "-fgpu-approx-transcendentals -fgpu-flush-denormals-to-zero "
                         "-fno-hip-fp32-correctly-rounded-divide-sqrt"},
      {"-prec-div=true --use_fast_math",
       "-fhip-fp32-correctly-rounded-divide-sqrt -fgpu-approx-transcendentals "
       "-fgpu-flush-denormals-to-zero"},
      {"--fmad false -ftz=true", "-ffp-contract=off -fgpu-flush-denormals-to-zero"},
      {"-fmad=true --expt-relaxed-constexpr -ccbin g++ -t 4 -O2", "-O2"},
      {"--fmad=$(FUSE)", "$(if $(filter true,$(FUSE)),,-ffp-contract=off)"},
      {"-Xcompiler -fno-tree-pre,-Wno-maybe-uninitialized,-Werror=logical-op,-flto,-Wall", "-Wall"},
      {"-DCUDA_API_PER_THREAD_DEFAULT_STREAM", "-fgpu-default-stream=per-thread"},
      {"-O0", "-O0 -Xarch_device -O3"},
      {"-O0 -G", "-O0 -Xarch_device -g -Xarch_device -O0"},
      {"-g -lineinfo", "-g"},
      {"-Xcompiler -ffast-math,-fPIC", "-Xarch_host -ffast-math -fPIC"},
      {"-Xcompiler=\"-Wall -Ofast\"", "-Wall -O3 -Xarch_host -Ofast"},
      {"--compiler-options '-Wl\\,-z\\,now'", "-Wl,-z,now"},
      {"-Xlinker -rpath,/x -Xlinker --as-needed", "-Wl,-rpath,/x -Xlinker --as-needed"},
      {"-Xlinker -rpath,'$$ORIGIN/lib'", "'-Wl,-rpath,$$ORIGIN/lib'"},
      {"-arch sm_70 -gencode=arch=compute_80,code=\\\"sm_80,compute_80\\\" -w", "-w"},
      {"-x cu --std c++17 -rdc=true", "-x hip -std=c++17 -fgpu-rdc"},
      {"--default-stream per-thread", "-fgpu-default-stream=per-thread"},
      {"-Werror all-warnings -Xptxas -v", "-Rpass-analysis=kernel-resource-usage"},
      {"-lcublas,cufft -l curand /usr/lib/libcudart_static.a",
       "-lhipblas -lhipfft -lhiprand -lamdhip64"},
  };
  for (const auto &[Cuda, Hip] : Cases) {
    EXPECT_EQ(flags(Cuda), Hip.str());
    EXPECT_EQ(findings(), "") << Cuda.str();
  }
}

TEST_F(Make, ReportsFlagsWithoutCounterpart) {
  EXPECT_EQ(flags("-prec-div=false"), "");
  EXPECT_EQ(findings(), "warning build-flag\n");
  EXPECT_EQ(flags("--default-stream $(STREAM)"), "--default-stream $(STREAM)");
  EXPECT_EQ(findings(), "error build-flag\n");
  EXPECT_EQ(flags("-lnppc"), "-lnppc");
  EXPECT_EQ(findings(), "error build-file\n");
}

TEST_F(Make, KeepsTheHostsFastMathInAVariableFromTheDevice) {
  EXPECT_EQ(body("H = -ffast-math\nF = $(addprefix -Xcompiler ,$(H))\nG = -Xcompiler \"$(H)\"\n"),
            "H = -ffast-math\nF = $(patsubst -ffast-math,-Xarch_host -ffast-math,$(H))\n"
            "G = $(patsubst -ffast-math,-Xarch_host -ffast-math,$(H))\n");
}

TEST_F(Make, LinksRocLibrariesToo) {
  Options.Roc = true;
  EXPECT_EQ(body("LIBS = -lcublas -lcudnn\n"), "LIBS = -lhipblas -lrocblas -lMIOpen\n");
}

TEST_F(Make, RemovesWordsWithoutJoiningLines) {
  EXPECT_EQ(body("A = -O2 \\\n  -arch=sm_70 \\\n  -w \\\n  -arch=sm_80\nB = -arch=sm_70 -w # \xE9\n"
                 "B += -arch=sm_80\nC = 1"),
            "A = -O2 \\\n  -w\nB = -w # \xE9\nC = 1");
}

TEST_F(Make, RemovesOnlyAnArchitectureThatNothingElseUses) {
  EXPECT_EQ(body("SM = 70\nN = 80\na:\n\tnvcc -arch=sm_$(SM) -arch=sm_$(N) -DN=$(N) a.cu\n"),
            "N = 80\na:\n\t$(HIPCC) -DN=$(N) a.cu\n");
}

TEST_F(Make, FollowsTheToolkitsFolders) {
  EXPECT_EQ(
      body("TOP = /usr/local/cuda-12.4\nCUDA_DIR = src/cuda\n"
           "F = -I$(TOP)/include -I$(CUDA_DIR)/include -L${CUDA_HOME}/lib64 -I/opt/cudalib\n"),
      "TOP = $(ROCM_PATH)\nCUDA_DIR = src/cuda\nF = -I$(ROCM_PATH)/include "
      "-D__HIP_PLATFORM_AMD__ -I$(CUDA_DIR)/include -L$(ROCM_PATH)/lib -I/opt/cudalib\n");
}

TEST_F(Make, DoesNotInsistOnTheToolkitsRoot) {
  EXPECT_EQ(body("ifndef CUDA_HOME\n$(error unset)\nendif\nN = $(CUDA_HOME)/bin/nvcc\n"),
            "ifndef ROCM_PATH\n$(error unset)\nendif\nN = $(HIPCC)\n");
}

TEST_F(Make, CopesWithACompilerOfSeveralWords) {
  EXPECT_EQ(body("CC = nvcc\nD = $(dir $(CC))\nifeq ($(CC),nvcc)\nendif\n"
                 "a:\n\t\"$(CC)\" a.cu\n\t$(MAKE) -C b CC=$(CC)\n"),
            "CC = $(HIPCC)\nD = $(dir $(firstword $(CC)))\nifeq ($(CC),$(HIPCC))\nendif\n"
            "a:\n\t$(CC) a.cu\n\t$(MAKE) -C b CC=\"$(CC)\"\n");
}

TEST_F(Make, LeavesOtherProgramsFlagsAndProse) {
  EXPECT_EQ(body("ARGS = --threads 4 -G\nrun: # nvcc -lcuda\n\t@echo nvcc -lcuda\n"
                 "\t./a $(ARGS) -keep\n\tnvcc a.cu # -arch=sm_70\n"),
            "ARGS = --threads 4 -G\nrun: # nvcc -lcuda\n\t@echo nvcc -lcuda\n"
            "\t./a $(ARGS) -keep\n\t$(HIPCC) a.cu # -arch=sm_70\n");
}

TEST_F(Make, LeavesAHandPortAndAHostProject) {
  for (const StringRef Text :
       {"ifeq ($(GPU),amd)\nCC = hipcc\nelse\nCC = nvcc -arch=sm_70\nendif\n",
        "ifdef USE_ROCM\ninclude amd.mk\nelse\nCC = nvcc\nendif\n",
        "a: a.c\n\t$(CC) -arch arm64 -O0 -std=c++11 $< -lm\n"}) {
    EXPECT_EQ(port("Makefile", Text), Text.str());
    EXPECT_EQ(findings(), "");
  }
}

TEST_F(Make, KeepsTheHostsLinkerForABuildWithoutTheGpu) {
  EXPECT_EQ(body("ifdef GPU\nL = -lcudart\nendif\na: a.o\n\tgcc $^ $(L)\n"),
            "ifdef GPU\nL = -lamdhip64\nendif\na: a.o\n\tgcc $^ $(L) -L$(ROCM_PATH)/lib\n");
}

TEST_F(Make, GivesSourcesWhatTheyNeed) {
  addSource("src/sort.cu", {.Standard = 17});
  addSource("host.cpp");
  EXPECT_EQ(
      body("F = -std=c++11\na: sort.o host.o\n\tnvcc $^\n%.o: src/%.cu\n\tnvcc $(F) -c $<\n"),
      "F = -std=c++17\na: sort.o host.o\n\t$(HIPCC) $^\n%.o: src/%.cu\n\t$(HIPCC) $(F) -c $<\n"
      "\nCPPFLAGS += -I$(ROCM_PATH)/include -D__HIP_PLATFORM_AMD__\n");
  EXPECT_EQ(Last.SatisfiedSources, std::set<std::string>{"/p/src/sort.cu"});
  addSource("new.cu", {.Standard = 20});
  EXPECT_EQ(body(".cu.o:\n\tnvcc -c $< > log\n"), ".cu.o:\n\t$(HIPCC) -c $< -std=c++20 > log\n");
}

TEST_F(Make, LinksWhatTheToolkitHadInHeaders) {
  addSource("a.cu", {.UsesRoctx = true, .UsesBfloat16 = true});
  EXPECT_EQ(body("a:\n\tnvcc a.cu\n"),
            "a:\n\t$(HIPCC) a.cu $(if $(wildcard $(ROCM_PATH)/lib/libroctx64.so),-lroctx64) "
            "--rtlib=compiler-rt "
            "-unwindlib=libgcc\n");
}

TEST_F(Make, FiltersTheFlagsThatItSharesWithGcc) {
  EXPECT_EQ(body("W = -Wall,-Wlogical-op -Ofast\na.o:\n\tnvcc -Xcompiler \"$(W)\" -c a.cu\n"),
            "W = -Wall -O3 -Xarch_host -Ofast\na.o:\n\t$(HIPCC) $(W) -c a.cu\n");
  EXPECT_EQ(
      body("CXXFLAGS = -Werror -fno-tree-pre\na.o:\n\tnvcc -Xcompiler \"$(CXXFLAGS)\" -c a.cu\n"),
      "CXXFLAGS = -Werror -fno-tree-pre\na.o:\n\t$(HIPCC) $(filter-out -Werror "
      "-fno-tree-pre,$(CXXFLAGS)) -c a.cu\n");
  EXPECT_EQ(flags("-Xcompiler -fsingle-precision-constant"), "");
  EXPECT_EQ(findings(), "warning build-flag\n");
  EXPECT_EQ(body("b.o:\n\tg++ -flto -c b.cpp\na:\n\tnvcc b.o\n"),
            "b.o:\n\tg++ -c b.cpp\na:\n\t$(HIPCC) b.o\n");
}

TEST_F(Make, FindsLibrariesBehindVariables) {
  for (const StringRef Use : {"-l$(L)", "$(L:%=-l%)", "$(addprefix -l,$(L))",
                              "$(patsubst %,-l%,$(L))", "$(foreach each,$(L),-l$(each))"})
    EXPECT_EQ(body(fmt::format("K = cufft\nL = $(K)\na:\n\tnvcc a.o {}\n", Use)),
              fmt::format("K = hipfft\nL = $(K)\na:\n\t$(HIPCC) a.o {}\n", Use));
  EXPECT_EQ(body("S = _static\nL = -lcudart$(S) -lcufft\n"),
            "S = _static\nL = -lamdhip64 -lhipfft\n");
}

TEST_F(Make, KeepsHipccFromReadingObjectsAsSources) {
  EXPECT_EQ(body("a:\n\tnvcc z.o a.cu b.o c.a d.cu -o e.o\n"),
            "a:\n\t$(HIPCC) z.o a.cu -x none b.o c.a -x hip d.cu -o e.o\n");
  EXPECT_EQ(body("a: a.cu b.o\n\tnvcc $^\n"),
            "a: a.cu b.o\n\t$(HIPCC) $(patsubst %.o,-x none %.o,$^)\n");
}

TEST_F(Make, LinksWithTheHostsCompilerWhereThatWorks) {
  addSource("tool.cpp", {});
  addSource("a.cu");
  body("t:\n\tg++ tool.cpp -lcudart\na:\n\tnvcc -rdc=true a.cu\n");
  EXPECT_EQ(findings(), "");
  body("t:\n\tmpicxx a.o -lcudart\na.o:\n\tnvcc -dc a.cu\n");
  EXPECT_EQ(findings(), "error build-file\n");
  const std::string Ported = port(
      "Makefile", "t:\n\tmpicxx a.o -lcudart -lgomp\na.o:\n\tnvcc -c -Xcompiler -fopenmp a.cu\n");
  EXPECT_TRUE(StringRef(Ported).contains("$(GPU_TARGETS)) -fPIE\n"));
  EXPECT_TRUE(
      StringRef(Ported).contains("-lamdhip64 -fopenmp -L$(ROCM_PATH)/lib $(HIP_OPENMP_LIBS)\n"));
  EXPECT_TRUE(
      StringRef(body("ifdef GPU\nL = -lcudart\nendif\nt:\n\tg++ a.o $(L)\na.o:\n\tnvcc -dc a.cu\n"))
          .contains("\t$(if $(findstring -lamdhip64,$(L)),$(HIPCC) -fgpu-rdc,g++) a.o"));
}

TEST_F(Make, FollowsVariablesIntoOtherMakefiles) {
  const StringRef Top = "export GPU = nvcc\nF = -G\nINC = /usr/local/cuda/include\nexport "
                        "INC\nall:\n\t$(MAKE) -C sub FLAGS=\"$(F)\"\n";
  const StringRef Sub = "a.o:\n\t$(GPU) $(FLAGS) -keep -c a.cu\n\tg++ -I$(INC) -c b.cpp\n";
  addFile("Makefile", Top);
  addFile("sub/Makefile", Sub);
  EXPECT_TRUE(StringRef(body(Top)).contains("F = -Xarch_device -g -Xarch_device -O0\n"));
  EXPECT_EQ(body(Sub, "sub/Makefile"), "a.o:\n\t$(GPU) $(FLAGS) -save-temps -c a.cu\n\tg++ "
                                       "-I$(INC) -D__HIP_PLATFORM_AMD__ -c b.cpp\n");
}

TEST_F(Make, LeavesNoDebris) {
  EXPECT_EQ(body("F = -O2\n\n# Ask the GPU.\nifndef SM\nSM = $(shell nvidia-smi)\nendif\n\nifeq "
                 "($(SM),70)\n"
                 "GENCODE = -arch=sm_70\nelse\nGENCODE = -arch=sm_$(SM)\nendif\n\n"
                 "L += -L/opt/cuda/lib64\nL += -L/opt/cuda/lib64/stubs\na:\n\tnvcc $(F) $(GENCODE) "
                 "a.cu $(L)\n"),
            "F = -O2\n\nL += -L$(ROCM_PATH)/lib\na:\n\t$(HIPCC) $(F) a.cu $(L)\n");
  EXPECT_EQ(findings(), "");
}

TEST_F(Make, ReportsAnUnportedLibraryOnlyWhereItStopsTheBuild) {
  addSource("a.cu");
  EXPECT_EQ(flags("-lcupti"), "");
  EXPECT_EQ(findings(), "warning build-file\n");
  addSource("b.cu", {.UnportedLibraries = {"CUPTI"}});
  for (const auto &[Default, Level] : {std::pair("1", "error"), {"0", "warning"}}) {
    body(fmt::format("X ?= {}\nifeq ($(X),1)\nL = -lcupti\nendif\n", Default));
    EXPECT_EQ(findings(), fmt::format("{} build-file\n", Level));
  }
}

TEST_F(Make, LeavesTheOneForNvidiaOfTwoMakefiles) {
  addSource("a.cu", {.TestedSwitches = {"USE_HIP"}});
  const StringRef Text = "a:\n\tnvcc a.cu\n";
  EXPECT_TRUE(StringRef(port("Makefile.cuda", Text)).contains("$(GPU_TARGETS)) -DUSE_HIP\n"));
  addFile("Makefile.hip", "a:\n\thipcc -DUSE_HIP a.cu\n");
  EXPECT_EQ(port("Makefile.cuda", Text), Text.str());
}

TEST_F(Make, FollowsTemplatesAndComputedFolders) {
  EXPECT_EQ(body("N = nvcc\ndefine rule\n$(1).o: $(1).cu\n\t$$(N) -keep -c $$<\nendef\n"),
            "N = $(HIPCC)\ndefine rule\n$(1).o: $(1).cu\n\t$$(N) -save-temps -c $$<\nendef\n");
  EXPECT_EQ(body("TOP := $(dir $(shell which nvcc))..\nD = lib64\nA = -I$(TOP)/include\nB = "
                 "-L$(TOP)/$(D)\nC = -L$(TOP)/lib$(BITS)\n"),
            "TOP := $(ROCM_PATH)\nD = lib64\nA = -I$(ROCM_PATH)/include -D__HIP_PLATFORM_AMD__\nB "
            "= -L$(ROCM_PATH)/lib\nC = -L$(ROCM_PATH)/lib\n");
  EXPECT_EQ(body("SMS = 70\n$(foreach s,$(SMS),$(eval F += -gencode "
                 "arch=compute_$(s),code=sm_$(s)))\na: a.cu\na:\n\tnvcc $(F) $^ b.o\n"),
            "a: a.cu\na:\n\t$(HIPCC) $(F) $^ -x none b.o\n");
  Options.Extension = "hip";
  EXPECT_EQ(body("E = cu\nS = a.$(E)\nO = $(S:cu=o)\n"), "E = hip\nS = a.$(E)\nO = $(S:hip=o)\n");
}

TEST_F(Make, KeepsOneDefaultStreamForSourcesThatNeedIt) {
  addSource("a.cu", {.NeedsLegacyStream = true});
  EXPECT_EQ(flags("--default-stream per-thread -w"), "-w");
  EXPECT_EQ(findings(), "warning build-flag\n");
}

TEST_F(Make, NamesTheOutputInThePlaceOfItsFolder) {
  EXPECT_EQ(body("o/a.o: a.cu\n\tnvcc -c $< -odir o\n"),
            "o/a.o: a.cu\n\t$(HIPCC) -c $< -o o/$(basename $(notdir $<)).o\n");
  EXPECT_EQ(findings(), "");
}

TEST_F(Make, ReadsTheFilesAroundIt) {
  addFile("common.mk", "GPU = nvcc\n");
  addFile("app/Makefile", "include ../flags.mk\na:\n\tnvcc $(DEBUG) a.cu\n");
  EXPECT_EQ(body("include common.mk\na:\n\t$(GPU) -G a.cu\n"),
            "include common.mk\na:\n\t$(GPU) -Xarch_device -g -Xarch_device -O0 a.cu\n");
  EXPECT_EQ(body("DEBUG = -G\n", "flags.mk"), "DEBUG = -Xarch_device -g -Xarch_device -O0\n");
}

TEST_F(Make, FindsItsIncluderAmongManyIncludes) {
  std::string Top = "a:\n\tnvcc $(DEBUG) a.cu\n";
  for (int Folder = 0; Folder < 300; ++Folder)
    Top += fmt::format("include d{}/module.mk\n", Folder);
  addFile("Makefile", Top);
  addFile("other/Makefile", "include $(TOP)/flags.mk\na:\n\tnvcc $(MORE) a.cu\n");
  EXPECT_EQ(body("DEBUG = -keep\n", "d299/module.mk"), "DEBUG = -save-temps\n");
  EXPECT_EQ(body("DEBUG = -keep\n", "d300/module.mk"), "DEBUG = -keep\n");
  EXPECT_EQ(body("MORE = -keep\n", "config/flags.mk"), "MORE = -save-temps\n");
}

TEST_F(Make, FindsSourcesByEitherEndOfTheirNames) {
  for (const StringRef Name : {"x/ab.cu", "x/abc.cu", "y/ab.cu", "y/b.cu", "y/ab.cpp"})
    addSource(Name);
  const std::pair<StringRef, std::set<std::string>> Cases[] = {
      {"ab.cu", {"/p/x/ab.cu", "/p/y/ab.cu"}},
      {"a*c.cu", {"/p/x/abc.cu"}},
      {"$(UNKNOWN)b.cu", {"/p/x/ab.cu", "/p/y/ab.cu", "/p/y/b.cu"}},
      {"y/*.cu", {"/p/y/ab.cu", "/p/y/b.cu"}},
      {"a.cu", {}},
  };
  for (const auto &[Pattern, Sources] : Cases) {
    body(fmt::format("a:\n\tnvcc {}\n", Pattern));
    EXPECT_EQ(Last.SatisfiedSources, Sources) << Pattern.str();
  }
}

} // namespace
} // namespace hipshift
