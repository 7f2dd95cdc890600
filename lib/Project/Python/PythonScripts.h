// What porting and building PyTorch extensions needs of Python itself.

#ifndef HIPSHIFT_LIB_PROJECT_PYTHON_PYTHONSCRIPTS_H
#define HIPSHIFT_LIB_PROJECT_PYTHON_PYTHONSCRIPTS_H

#include "hipshift/Core/Support.h"

namespace hipshift {

/// The folder of a stand-in toolkit that belongs in PYTHONPATH, and the module in it.
inline constexpr StringRef ToolkitPythonFolder = "python", StartupModuleName = "sitecustomize.py";
StringRef startupModuleText();

/// Whether the file is a script that uses `torch.utils.cpp_extension`.
bool isExtensionScriptFile(StringRef Path);

/// Has the `python3` on the PATH parse \p Text, and returns what list_syntax.py prints.
Expected<std::string> listSyntaxWithPython(StringRef Text);

} // namespace hipshift

#endif
