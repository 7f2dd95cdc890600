#include "Syntax.h"

#include "llvm/ADT/StringExtras.h"

namespace hipshift::ptx {
namespace {

using Form = Operand::Form;

bool isWordPart(char C) { return llvm::isAlnum(C) || C == '_' || C == '$'; }

class Reader {
public:
  explicit Reader(StringRef Text) : Rest(Text) {}

  Expected<std::vector<Instruction>> run() {
    std::vector<Instruction> All;
    for (skipBlanks(); !Rest.empty(); skipBlanks()) {
      if (take(";"))
        continue;
      const StringRef Start = Rest;
      if (Instruction &Next = All.emplace_back(); !read(Next))
        return failure("{}", Next.Name.empty() ? Start.take_until(llvm::isSpace).str() : Next.Name);
    }
    return All;
  }

private:
  void skipBlanks() {
    for (Rest = Rest.ltrim(); Rest.starts_with("//") || Rest.starts_with("/*"); Rest = Rest.ltrim())
      Rest = Rest.drop_front(2).split(Rest[1] == '/' ? "\n" : "*/").second;
  }

  bool take(StringRef Mark) {
    skipBlanks();
    return Rest.consume_front(Mark);
  }

  std::string word(StringRef AlsoIn = "") {
    const StringRef Word =
        Rest.take_while([&](char C) { return isWordPart(C) || AlsoIn.contains(C); });
    Rest = Rest.drop_front(Word.size());
    return Word.str();
  }

  bool read(Instruction &Next) {
    if (Rest.front() == '{' || Rest.front() == '}') {
      Next.Name = Rest.front();
      Rest = Rest.drop_front();
      return true;
    }
    if (take("@") && !readSimple(Next.Guard.emplace()))
      return false;
    skipBlanks();
    if (readLabel(Next))
      return !Next.Guard;
    // Blanks may stand before a modifier.
    for (Next.Name = word(".:"); take("."); Next.Name += word(".:"))
      Next.Name += '.';
    if (Next.Name.empty())
      return false;
    if (take(";"))
      return true;
    do {
      if (!readOperand(Next.Operands.emplace_back()) ||
          (Next.Name.starts_with(".reg") && take("<") && !expandRange(Next.Operands)))
        return false;
    } while (take(","));
    return take(";");
  }

  bool readLabel(Instruction &Next) {
    const StringRef Start = Rest;
    if (const std::string Name = word(); !Name.empty() && take(":") && !Rest.starts_with(":"))
      Next.Name = Name + ":";
    else
      Rest = Start;
    return !Next.Name.empty();
  }

  /// `r<3>` declares r0, r1 and r2.
  bool expandRange(std::vector<Operand> &Registers) {
    const std::string Stem = Registers.back().Text;
    unsigned Count = 0;
    if (Rest.consumeInteger(10, Count) || Count > 256 || !take(">") || Stem.size() > 256 ||
        (InRanges += Count) > MostInRanges)
      return false;
    Registers.pop_back();
    for (unsigned I = 0; I < Count; ++I)
      Registers.push_back({Form::Name, Stem + std::to_string(I)});
    return true;
  }

  bool readOperand(Operand &Out) {
    if (take("{")) {
      Out.What = Form::Vector;
      do {
        if (!readValue(Out.Parts.emplace_back()))
          return false;
      } while (take(","));
      return take("}");
    }
    if (take("[")) {
      Out.What = Form::Address;
      if (!readSimple(Out.Parts.emplace_back()))
        return false;
      const bool HasOffset = take("+") || Rest.starts_with("-");
      return (!HasOffset || readValue(Out.Parts.emplace_back())) && take("]");
    }
    if (!readValue(Out))
      return false;
    if (!take("|"))
      return true;
    Out = {.What = Form::Pair, .Parts = {Out}};
    return readSimple(Out.Parts.emplace_back());
  }

  StringRef takeAny(std::initializer_list<StringRef> Marks) {
    const auto *Found = llvm::find_if(Marks, [&](StringRef Mark) { return take(Mark); });
    return Found == Marks.end() ? "" : *Found;
  }

  /// A minus before a digit is a part of the number.
  StringRef takePrefix() {
    skipBlanks();
    const StringRef After = Rest.substr(1).ltrim();
    return !After.empty() && llvm::isDigit(After.front()) ? takeAny({"(", "~"})
                                                          : takeAny({"(", "~", "-"});
  }

  /// PTX's operators have the precedence of C's, so a formula keeps its text.
  bool readValue(Operand &Out) {
    Operand Formula{Form::Formula};
    size_t Depth = 0;
    for (StringRef Mark = "+"; !Mark.empty();) {
      while (!(Mark = takePrefix()).empty()) {
        Formula.Text += Mark == "-" ? "- " : Mark;
        Depth += Mark == "(";
      }
      if (!readSimple(Formula.Parts.emplace_back()))
        return false;
      for (Formula.Text += '#'; Depth && take(")"); --Depth)
        Formula.Text += ')';
      Mark = Depth && take("|") ? "|" : takeAny({"<<", ">>", "+", "-", "*", "/", "&", "^"});
      Formula.Text += Mark.empty() ? "" : fmt::format(" {} ", Mark);
    }
    Out = Formula.Text == "#" ? Formula.Parts.front() : Formula;
    return Depth == 0;
  }

  bool readSimple(Operand &Out) {
    Out.IsNegated = take("!");
    const bool IsNegative = take("-");
    skipBlanks();
    if (!Rest.empty() && llvm::isDigit(Rest.front())) {
      Out.What = Form::Number;
      Out.Text = (IsNegative ? "-" : "") + word(".");
      const bool HasExponent =
          StringRef(Out.Text).contains('.') && llvm::toLower(Out.Text.back()) == 'e';
      if (HasExponent && (Rest.starts_with("+") || Rest.starts_with("-"))) {
        Out.Text += Rest.front();
        Rest = Rest.drop_front();
        Out.Text += word();
      }
      return true;
    }
    const bool HasPercent = Rest.consume_front("%");
    const bool IsEscaped = HasPercent && Rest.consume_front("%");
    Out.Text = word();
    if (IsNegative || Out.Text.empty())
      return false;
    if (HasPercent && !IsEscaped && llvm::all_of(Out.Text, llvm::isDigit))
      Out.What = Form::Parameter;
    else if (HasPercent)
      Out.Text.insert(0, "%");
    if (Rest.consume_front("."))
      Out.Selector = word();
    return true;
  }

  static constexpr size_t MostInRanges = 4096;

  StringRef Rest;
  size_t InRanges = 0;
};

} // namespace

Expected<std::vector<Instruction>> parse(StringRef Text) {
  // `%=` makes a name differ in each copy of the statement, as a C++ block does.
  return Reader(llvm::join(llvm::to_vector(llvm::split(Text, "%=")), "")).run();
}

} // namespace hipshift::ptx
