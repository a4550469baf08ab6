#include "rules/Rule.h"

namespace tex2obj {

const Rule RemovedApisRule{};

} // namespace tex2obj
