// A wrapper in one unit takes names that a macro pastes and the host computes. Another launches.
#include "driver.h"
#include "module.h"

int main() {
  start();
  Module module("kernels.cubin");
  for (int layer = 0; module.texture("layer" + std::to_string(layer)); ++layer) {
    module.bind("layer" + std::to_string(layer), ramp(layer + 1), 32);
    show("one more layer", module.handle(), "blend");
  }
  module.bind("layer1", ramp(-4), 16);
  show("rebound", module.handle(), "blend");
}
