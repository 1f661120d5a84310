#include <cmath>
#include <filesystem>

#include "carom/files.hpp"
#include "carom/world.hpp"
#include "io/algs4_reader.hpp"
#include "scene/refusal.hpp"

namespace carom {
namespace {

TEST(Algs4, ReadsDiscsAndColoursIntoAUnitSquare) {
  const Scene scene = parse_algs4(
                          "Two discs\r\n2\r\n .1 0.2\t1.9E-4 -.01 .05 2 200 0 10\r\n\r\n"
                          "0.5 0.5 0 0 0.1 1 0 0 0\r\n \r\nThe end.")
                          .value();
  EXPECT_EQ(scene.box, Box{});
  EXPECT_EQ(scene.discs, (std::vector<Disc>{{0.1, 0.2, 1.9e-4, -0.01, 0.05, 2}, {0.5, 0.5, 0, 0, 0.1, 1}}));
  EXPECT_EQ(scene.style.disc_colors[0], (Color{200, 0, 10}));
}

TEST(Algs4, ChoosesABackgroundThatTheDiscsShowOn) {
  const std::string black = ".2 .2 0 0 .1 1 0 0 0\n";
  const std::string white = ".6 .6 0 0 .1 1 250 250 250\n";
  EXPECT_EQ(parse_algs4("1\n" + black).value().style.background.red, 255);
  EXPECT_LT(parse_algs4("1\n" + white).value().style.background.red, 40);
  EXPECT_NEAR(parse_algs4("2\n" + black + white).value().style.background.red, 128, 30);
}

TEST(Algs4, NamesTheLineAndTheCause) {
  const std::string disc = ".5 .5 0 0 .1 1 0 0 0\n";
  const std::vector<std::pair<std::string, std::string_view>> cases{
      {disc, "line 1: an algs4 file starts with the number of discs"},
      {"x,y\n1,2\n", "must be named .csv"},
      {"2\n" + disc, "line 1 gives the number of discs as 2, but the file has 1"},
      {"1\n" + disc + disc, "line 3: one disc too many"},
      {"99999999999999999999\n", "line 1: a scene may have at most 50000000"},
      {"1" + std::string(400, '0') + "\n", "line 1: a scene may have at most 50000000"},
      {"1\n.5 .5 0 0 .1 1\n", "line 2: a disc needs 9 numbers"},
      {"1\n.5 .5 O 0 .1 1 0 0 0\n", R"(line 2: vx: must be a number, but is "O")"},
      {"1\n.5 .5 0 0 .1 0 0 0 0\n", "line 2: mass: must be above 0"},
      {"1\n.5 .5 0 0 .1 1 0 256 0\n", "line 2: green: must be a whole number from 0 to 255"},
  };
  for (const auto& [text, message] : cases) EXPECT_TRUE(refused(parse_algs4(text), message));
}

TEST(Algs4, RealFilesRunUnlessTheyOverlap) {
  const std::filesystem::path folder = CAROM_SOURCE_DIR "/../shared/data/algs4";
  if (!std::filesystem::is_directory(folder)) GTEST_SKIP() << folder << " is absent";
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::filesystem::path& path = entry.path();
    if (path.extension() != ".txt") continue;
    SCOPED_TRACE(path);
    ++files;
    Result<World> world = World::create(load_scene(path).value());
    if (path.filename() == "diffusion3.txt") {
      EXPECT_TRUE(refused(world, "overlap"));
      continue;
    }
    ASSERT_TRUE(world.value().advance_to(100));
    EXPECT_LT(std::abs(world->energy_drift()), 1e-12);
    EXPECT_LT(world->deepest_overlap(), 1e-9);
  }
  EXPECT_GT(files, 0);
}

}  // namespace
}  // namespace carom
