#include "hipshift/Core/Json.h"

#include "hipshift/Core/Text.h"

namespace hipshift {

std::string unicode(StringRef Bytes) {
  std::string Text;
  while (!Bytes.empty()) {
    const size_t Length = characterLength(Bytes);
    Text += Length ? Bytes.take_front(Length) : "\xEF\xBF\xBD";
    Bytes = Bytes.drop_front(std::max<size_t>(Length, 1));
  }
  return Text;
}

Expected<json::Value> parseJson(StringRef Text) {
  constexpr int DeepestNesting = 100;
  if (Text.contains('\0'))
    return failure("it is not UTF-8 text");
  int Depth = 0;
  bool InString = false;
  for (size_t At = 0; At < Text.size(); ++At) {
    const char C = Text[At];
    if (C == '"')
      InString = !InString;
    else if (C == '\\')
      ++At;
    else if (!InString)
      Depth += (C == '[' || C == '{') - (C == ']' || C == '}');
    if (Depth > DeepestNesting)
      return failure("it is nested over {} deep", DeepestNesting);
  }
  return json::parse(Text.drop_front(textStart(Text)));
}

} // namespace hipshift
