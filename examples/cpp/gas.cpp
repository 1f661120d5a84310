#include <carom/carom.hpp>
#include <iostream>

int main() {
  carom::Scene scene;
  scene.box = carom::Box{.width = 100, .height = 100};
  scene.fill.push_back({.count = 1000, .radius = 0.5, .temperature = 1});

  carom::World world = carom::World::create(scene).value();
  world.advance_to(60).value();

  std::cout << world.counts().collisions << " collisions\n"
            << "energy drift " << world.energy_drift() << '\n'
            << "state hash " << std::hex << world.state_hash() << '\n';
}
