#include "tool/plan/Plan.h"

namespace tex2obj {

void chooseInline(Plan &) {}

} // namespace tex2obj
