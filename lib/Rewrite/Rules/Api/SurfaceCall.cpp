// Fits surface accesses to HIP, which has no boundary modes and returns no values.

#include "Rule.h"
#include "Syntax/Declarations.h"
#include "Syntax/Functions.h"

namespace hipshift {
namespace {

/// The number of coordinates, or 0 if \p T is no surface access.
size_t coordinatesOf(const Token &T) {
  StringRef Shape = T.Text;
  if (!Shape.consume_front("surf") || !(Shape.consume_back("read") || Shape.consume_back("write")))
    return 0;
  const size_t Layers = Shape.consume_back("Layered");
  return Shape == "1D"                         ? 1 + Layers
         : Shape == "2D"                       ? 2 + Layers
         : Shape == "3D" || Shape == "Cubemap" ? 3 + Layers
                                               : 0;
}

class SurfaceCall : public Rule {
public:
  Stage stage() const override { return Stage::Statements; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    const auto IsSurface = [](StringRef Word) { return Word.starts_with("surf"); };
    for (const Token &T : each(Ctx.source().usesIf(IsSurface))) {
      if (!coordinatesOf(T) || !Ctx.isCuda(T))
        continue;
      if (T.Text.starts_with("surfCubemapLayered")) {
        Out.report(Severity::Error, T,
                   "HIP takes the face and the layer as separate arguments; pass layerFace % 6 and "
                   "layerFace / 6");
        continue;
      }
      if (T.Text.contains("Layered"))
        Out.report(Severity::Warning, T,
                   "HIP's header treats this layer as a mipmap level, so it may access the wrong "
                   "data; check the result, or use a 3D surface");
      const Token &Open = T.next().is("<") ? closingAngle(T.next()).next() : T.next();
      std::vector<Argument> Arguments = argumentsOf(Open).value_or(std::vector<Argument>());
      if (Arguments.size() > 1 && Arguments.back().second->Text.starts_with("cudaBoundaryMode")) {
        dropMode(Out, Arguments.back());
        Arguments.pop_back();
      }
      if (T.next().is("<") && T.Text.ends_with("read") &&
          Arguments.size() == 1 + coordinatesOf(T)) {
        Out.includes().needSupport("surface.h", T);
        Out.replace(T, fmt::format("hipshift::{}_value", T.Text));
      } else if (Arguments.size() > 2 + coordinatesOf(T) &&
                 !Arguments.back().second->Text.starts_with("cudaBoundaryMode")) {
        Out.report(Severity::Error, *Arguments.back().first,
                   "HIP's surface functions take no boundary mode; remove the argument, and test "
                   "the coordinates in the kernel");
      }
    }
  }

private:
  /// Out of range, AMD's GPUs read zeros and write nothing, as cudaBoundaryModeZero does. The trap
  /// mode can go too, as a working program never traps.
  static void dropMode(ChangeBuilder &Out, const Argument &Mode) {
    if (Mode.second->is("cudaBoundaryModeClamp"))
      Out.report(Severity::Error, *Mode.second,
                 "HIP's surface functions cannot clamp; remove the mode, and clamp the coordinates "
                 "in the kernel");
    else
      Out.replace(Mode.first->previous(), *Mode.second, "");
  }
};

} // namespace

HIPSHIFT_RULE(SurfaceCall)

} // namespace hipshift
