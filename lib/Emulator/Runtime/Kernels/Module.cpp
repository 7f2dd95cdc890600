#include "Runtime/Kernels/Module.h"

#include "Machine/Failure.h"
#include "Runtime/Api.h"
#include "Runtime/Devices/Device.h"
#include "Runtime/Memory/Allocation.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace hipshift::emulator::runtime {
namespace {

/// A module on one device, which has its own copy of each variable.
struct Instance {
  std::unique_ptr<CodeObject> Code;
  std::map<std::string, Function *> Functions;
  std::map<std::string, AllocationPtr> Variables;
};

struct Module {
  /// Null if the program loaded the module, for one device.
  const void *Image = nullptr;
  std::map<int, Instance> OnDevice;
  std::map<std::string, AllocationPtr> Managed;
};

struct Symbol {
  Module *Owner;
  std::string Name;
};

/// One lock guards all modules.
struct Registry {
  std::recursive_mutex Lock;
  std::map<const void *, Symbol> Kernels, Variables;
};

template <class T> T orFail(Loaded<T> Outcome) {
  if (const auto *Problem = std::get_if<LoadError>(&Outcome))
    fail(Failure::Unimplemented, Problem->Message);
  return std::get<T>(std::move(Outcome));
}

Loaded<std::unique_ptr<CodeObject>> loadCode(const void *Image) {
  const char *Unchecked = std::getenv("HIPSHIFT_RUN_UNCHECKED");
  CompileOptions Options{.ChecksAccesses = !Unchecked || std::strcmp(Unchecked, "1") != 0};
  std::vector<std::string> Offered = targetsOf(Image);
  for (const char *Target : {gpu().Requested.c_str(), gpu().Target, gpu().Generic})
    for (const std::string &Candidate : Offered)
      if (Target && Candidate == Target)
        return CodeObject::load(Image, Target, Options);
  return CodeObject::load(Image, gpu().Requested, Options);
}

Instance &instanceOf(Module &Owner, int Device) {
  if (!Owner.Image)
    return Owner.OnDevice.begin()->second;
  Instance &Found = Owner.OnDevice[Device];
  if (Found.Code)
    return Found;
  Found.Code = orFail(loadCode(Owner.Image));
  for (const auto &[Name, Range] : Owner.Managed)
    if (std::span<std::byte> Pointer = orFail(Found.Code->variable(Name)); Pointer.data())
      std::memcpy(Pointer.data(), static_cast<void *>(&Range->Start), sizeof(void *));
  return Found;
}

Function *functionOf(Module &Owner, const std::string &Name, int Device) {
  Instance &On = instanceOf(Owner, Device);
  Function *&Found = On.Functions[Name];
  if (const KernelInfo *Info = Found ? nullptr : On.Code->kernel(Name))
    Found = Handles<Function>::add(std::make_shared<Function>(
        Function{On.Code.get(), Info, int(gpu().SharedMemory - Info->StaticSharedSize)}));
  return Found;
}

std::span<std::byte> variableOf(Module &Owner, const std::string &Name) {
  if (auto Found = Owner.Managed.find(Name); Found != Owner.Managed.end())
    return {Found->second->Start, Found->second->Size};
  Instance &On = instanceOf(Owner, CurrentDevice);
  std::span<std::byte> Storage = orFail(On.Code->variable(Name));
  if (!Storage.empty() && !On.Variables.contains(Name))
    On.Variables[Name] = adopt(Storage.data(), Storage.size(), CurrentDevice);
  return Storage;
}

/// Waits for the kernels that may still use the module, and forgets it.
bool unload(const Module *Handle) {
  finishAllDevices();
  std::scoped_lock Guard(global<Registry>().Lock);
  std::shared_ptr<Module> Doomed = Handles<Module>::remove(Handle);
  if (!Doomed)
    return false;
  for (const auto &[Device, On] : Doomed->OnDevice) {
    for (const auto &[Name, Kernel] : On.Functions)
      Handles<Function>::remove(Kernel);
    for (const auto &[Name, Range] : On.Variables)
      release(*Range);
  }
  for (auto *Symbols : {&global<Registry>().Kernels, &global<Registry>().Variables})
    std::erase_if(*Symbols, [&](const auto &Entry) { return Entry.second.Owner == Handle; });
  // A graph may still name its kernels, and at exit there is nothing to gain by freeing them.
  global<std::vector<std::shared_ptr<Module>>>().push_back(Doomed);
  return true;
}

void registerVariable(Module *Owner, const void *OnHost, const char *Name) {
  std::scoped_lock Guard(global<Registry>().Lock);
  global<Registry>().Variables.try_emplace(OnHost, Symbol{Owner, Name});
}

/// What Clang gives to __hipRegisterFatBinary.
struct ImageWrapper {
  uint32_t Magic, Version;
  const void *Image;
};

} // namespace

std::shared_ptr<Function> findFunction(const void *Handle, int Device) {
  auto &All = global<Registry>();
  std::scoped_lock Guard(All.Lock);
  if (auto Found = All.Kernels.find(Handle); Found != All.Kernels.end())
    Handle = functionOf(*Found->second.Owner, Found->second.Name, Device);
  return Handles<Function>::find(Handle);
}

const CompiledKernel *compile(const Function &Kernel) {
  return orFail(Kernel.Code->compile(*Kernel.Info));
}

std::span<std::byte> findVariable(const void *Symbol) {
  auto &All = global<Registry>();
  std::scoped_lock Guard(All.Lock);
  auto Found = All.Variables.find(Symbol);
  if (Found == All.Variables.end())
    return {};
  return variableOf(*Found->second.Owner, Found->second.Name);
}

// The calls that Clang adds to a program. Parameters after the last one named are not needed.

HIP_EXPORT Module *__hipRegisterFatBinary(const ImageWrapper *Wrapper) {
  offerImage(Wrapper->Image);
  return Handles<Module>::add(std::make_shared<Module>(Module{Wrapper->Image}));
}

HIP_EXPORT void __hipUnregisterFatBinary(Module *Handle) { unload(Handle); }

HIP_EXPORT void __hipRegisterFunction(Module *Owner, const void *OnHost, const char *Name) {
  std::scoped_lock Guard(global<Registry>().Lock);
  global<Registry>().Kernels.try_emplace(OnHost, Symbol{Owner, Name});
}

HIP_EXPORT void __hipRegisterVar(Module *Owner, const void *OnHost, const char *Name) {
  registerVariable(Owner, OnHost, Name);
}

HIP_EXPORT void __hipRegisterTexture(Module *Owner, const void *OnHost, const char *Name) {
  registerVariable(Owner, OnHost, Name);
}

HIP_EXPORT void __hipRegisterSurface(Module *Owner, const void *OnHost, const char *Name) {
  registerVariable(Owner, OnHost, Name);
}

HIP_EXPORT void __hipRegisterManagedVar(Module *Owner, void **OnHost, const void *Initial,
                                        const char *Name, size_t Size) {
  AllocationPtr Range = allocate(Size, Allocation::Kind::Managed, 0);
  if (!Range)
    fail(Failure::Unimplemented,
         "there is no memory for the managed variable " + std::string(Name));
  Range->IsPermanent = true;
  *OnHost = std::memcpy(Range->Start, Initial, Size);
  std::scoped_lock Guard(global<Registry>().Lock);
  Owner->Managed[Name] = Range;
  registerVariable(Owner, Range->Start, Name);
}

HIP_API hipGetSymbolAddress(void **Start, const void *Symbol) {
  std::span<std::byte> Storage = findVariable(Symbol);
  return Storage.data() || !Start ? store(Start, Storage.data()) : InvalidSymbol;
}

HIP_API hipGetSymbolSize(size_t *Size, const void *Symbol) {
  std::span<std::byte> Storage = findVariable(Symbol);
  return Storage.data() || !Size ? store(Size, Storage.size()) : InvalidSymbol;
}

HIP_API hipGetFuncBySymbol(Function **Found, const void *OnHost) {
  std::shared_ptr<Function> Kernel = findFunction(OnHost, CurrentDevice);
  return Kernel && Found ? store(Found, Kernel.get()) : InvalidDeviceFunction;
}

HIP_EXPORT const char *hipKernelNameRefByPtr(const void *Handle) {
  std::shared_ptr<Function> Kernel = findFunction(Handle, CurrentDevice);
  return Kernel ? Kernel->Info->Name.c_str() : nullptr;
}

HIP_EXPORT const char *hipKernelNameRef(const void *Handle) {
  return hipKernelNameRefByPtr(Handle);
}

HIP_API hipModuleLoadData(Module **Created, const void *Image) {
  if (!Created || !Image)
    return InvalidValue;
  auto Outcome = loadCode(Image);
  if (const auto *Problem = std::get_if<LoadError>(&Outcome);
      Problem && Problem->What != LoadError::Kind::CannotEmulate)
    return Problem->What == LoadError::Kind::InvalidImage ? InvalidImage : NoBinaryForGpu;
  auto New = std::make_shared<Module>();
  New->OnDevice[CurrentDevice].Code = orFail(std::move(Outcome));
  return store(Created, Handles<Module>::add(New));
}

// ROCm ignores the options too.
HIP_API hipModuleLoadDataEx(Module **Created, const void *Image) {
  return hipModuleLoadData(Created, Image);
}

HIP_API hipModuleLoadFatBinary(Module **Created, const void *Image) {
  return hipModuleLoadData(Created, Image);
}

HIP_API hipModuleLoad(Module **Created, const char *Path) {
  if (!Created || !Path || !*Path)
    return InvalidValue;
  std::FILE *File = std::fopen(Path, "rb");
  if (!File)
    return FileNotFound;
  std::string Image;
  char Chunk[1 << 16];
  while (size_t Count = std::fread(Chunk, 1, sizeof Chunk, File))
    Image.append(Chunk, Count);
  std::fclose(File);
  // An image is read with no size, so that of a short file must not end within its header.
  Image.append(sizeof Chunk, '\0');
  return hipModuleLoadData(Created, Image.data());
}

HIP_API hipModuleUnload(Module *Handle) {
  if (!Handle)
    return InvalidHandle;
  return unload(Handle) ? Success : NotFound;
}

HIP_API hipModuleGetFunction(Function **Found, Module *Handle, const char *Name) {
  if (!Found || !Name || !*Name)
    return InvalidValue;
  if (!Handles<Module>::find(Handle))
    return InvalidHandle;
  std::scoped_lock Guard(global<Registry>().Lock);
  *Found = functionOf(*Handle, Name, CurrentDevice);
  return *Found ? Success : NotFound;
}

HIP_API hipModuleGetGlobal(void **Start, size_t *Size, Module *Handle, const char *Name) {
  if ((!Start && !Size) || !Name || !*Name)
    return InvalidValue;
  if (!Handles<Module>::find(Handle))
    return InvalidHandle;
  std::scoped_lock Guard(global<Registry>().Lock);
  std::span<std::byte> Storage = variableOf(*Handle, Name);
  storeIfWanted(Start, Storage.data());
  storeIfWanted(Size, Storage.size());
  return Storage.data() ? Success : NotFound;
}

} // namespace hipshift::emulator::runtime
