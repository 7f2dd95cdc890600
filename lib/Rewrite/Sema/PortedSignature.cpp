#include "Sema/PortedSignature.h"

#include "clang/AST/DeclTemplate.h"

namespace hipshift {
namespace {

class Printer {
public:
  Printer(const Ast &Tree, bool AsHip) : Tree(Tree), AsHip(AsHip) {}

  std::string print(const clang::NamedDecl &D) {
    Out = D.getQualifiedNameAsString();
    if (const auto *Class = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&D))
      printArguments(Class->getTemplateArgsAsWritten());
    if (const auto *Function = llvm::dyn_cast<clang::FunctionDecl>(&D))
      printFunction(*Function);
    llvm::erase(Out, ' ');
    return std::move(Out);
  }

private:
  void printFunction(const clang::FunctionDecl &Function) {
    if (const auto *Conversion = llvm::dyn_cast<clang::CXXConversionDecl>(&Function)) {
      Out = Conversion->getParent()->getQualifiedNameAsString() + "::operator";
      printType(Conversion->getConversionType());
    }
    // Templates may differ in their result or their constraints alone.
    if (const clang::FunctionTemplateDecl *Template = Function.getDescribedFunctionTemplate()) {
      const clang::TemplateParameterList &Parameters = *Template->getTemplateParameters();
      Out += fmt::format("template{}", Parameters.size());
      for (const clang::NamedDecl *Parameter : Parameters)
        if (const auto *Value = llvm::dyn_cast<clang::NonTypeTemplateParmDecl>(Parameter))
          printType(Value->getType());
      printType(Function.getReturnType());
    }
    if (Function.getTemplateSpecializationKind() == clang::TSK_ExplicitSpecialization) {
      Out += "specialisation";
      printArguments(Function.getTemplateSpecializationArgsAsWritten());
    }
    for (const clang::ParmVarDecl *Parameter : Function.parameters()) {
      Out += ',';
      if (Parameter->isInvalidDecl())
        printAsWritten(*Parameter);
      else
        printType(Parameter->getType(), /*IsParameter=*/true);
    }
    if (const auto *Method = llvm::dyn_cast<clang::CXXMethodDecl>(&Function))
      Out += fmt::format("|{}{}", Method->getMethodQualifiers().getAsString(),
                         static_cast<int>(Method->getRefQualifier()));
    Out += Function.isVariadic() ? "..." : "";
  }

  /// Clang takes a type that it does not know for int.
  void printAsWritten(const clang::ParmVarDecl &Parameter) {
    const Token &Name = *Tree.spelling(Parameter.getLocation()).At;
    for (const Token *T = Tree.spelling(Parameter.getBeginLoc()).At;
         *T && !T->isAny({")", "="}) && (T < &Name || (T == &Name && !Parameter.getIdentifier()));
         T = &T->next())
      Out += AsHip && T->Row && !T->Row->HipForm.empty() ? T->Row->HipForm : T->Text;
  }

  void printArguments(const clang::ASTTemplateArgumentListInfo *Written) {
    if (Written)
      for (const clang::TemplateArgumentLoc &Argument : Written->arguments())
        printArgument(Argument.getArgument());
  }

  void printArgument(const clang::TemplateArgument &Argument) {
    Out += '<';
    if (Argument.getKind() == clang::TemplateArgument::Type)
      return printType(Argument.getAsType());
    if (Argument.getKind() == clang::TemplateArgument::Expression)
      if (const Mapping *Row = Tree.spelling(Argument.getAsExpr()->getExprLoc()).At->Row;
          AsHip && Row && !Row->HipForm.empty()) {
        Out += Row->HipForm;
        return;
      }
    llvm::raw_string_ostream Stream(Out);
    Argument.print(Tree.context().getPrintingPolicy(), Stream, true);
  }

  const Mapping *rowOf(const clang::Type &Type) const {
    const auto *Alias = llvm::dyn_cast<clang::TypedefType>(&Type);
    const auto *Tag = llvm::dyn_cast<clang::TagType>(&Type);
    const clang::NamedDecl *D = Alias ? Alias->getDecl() : nullptr;
    if (Tag)
      D = Tag->getDecl();
    const Mapping *Row = D && D->getIdentifier() && Tree.isFromPrelude(*D)
                             ? Tree.tables().name(D->getName())
                             : nullptr;
    return AsHip && Row && !Row->HipForm.empty() ? Row : nullptr;
  }

  /// Takes the sugar off one layer at a time, as a typedef of CUDA's may be under it.
  void printType(clang::QualType Type, bool IsParameter = false) {
    const std::string Qualifiers =
        IsParameter ? "" : Type.getCanonicalType().getQualifiers().getAsString();
    for (const clang::Type *T = Type.getTypePtr();;) {
      const clang::Type *Plainer = T->getLocallyUnqualifiedSingleStepDesugaredType().getTypePtr();
      const auto *Template = llvm::dyn_cast<clang::TemplateSpecializationType>(T);
      if (const Mapping *Row = rowOf(*T)) {
        Out += Row->HipForm;
      } else if (Template && !Template->isTypeAlias() &&
                 Template->getTemplateName().getAsTemplateDecl()) {
        Out += Template->getTemplateName().getAsTemplateDecl()->getQualifiedNameAsString();
        for (const clang::TemplateArgument &Argument : Template->template_arguments())
          printArgument(Argument);
      } else if (Plainer != T) {
        T = Plainer;
        continue;
      } else if (T->isPointerType() || T->isReferenceType()) {
        printType(T->getPointeeType());
        Out += T->isPointerType() ? "*" : T->isLValueReferenceType() ? "&" : "&&";
      } else {
        Out += T->getCanonicalTypeInternal().getAsString(Tree.context().getPrintingPolicy());
      }
      break;
    }
    Out += Qualifiers;
  }

  const Ast &Tree;
  bool AsHip;
  std::string Out;
};

} // namespace

Signatures signaturesOf(const clang::NamedDecl &D, const Ast &Tree) {
  return {Printer(Tree, false).print(D), Printer(Tree, true).print(D)};
}

} // namespace hipshift
