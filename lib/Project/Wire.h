// What passes between a worker and its parent. MessagePack, as source need not be UTF-8.

#ifndef HIPSHIFT_LIB_PROJECT_WIRE_H
#define HIPSHIFT_LIB_PROJECT_WIRE_H

#include "hipshift/Rewrite/Rewrite.h"

namespace hipshift {

struct ParseRequest {
  Unit Files;
  Options Settings;
  unsigned Seconds = 0;
};

struct ParseReply {
  Changes Result;
  std::string Failure;
};

std::string encode(ParseRequest Message);
std::string encode(ParseReply Message);
/// False if the message is cut short.
bool decode(StringRef Bytes, ParseRequest &Message);
bool decode(StringRef Bytes, ParseReply &Message);

} // namespace hipshift

#endif
