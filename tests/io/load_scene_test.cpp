#include "carom/files.hpp"
#include "io/scratch_folder.hpp"
#include "io/text_file.hpp"
#include "scene/refusal.hpp"

namespace carom {
namespace {

using LoadScene = ScratchFolder;

TEST_F(LoadScene, GoesByTheExtensionInAnyCase) {
  const std::vector<Disc> expected{{.x = 0.5, .y = 0.25}};
  EXPECT_EQ(load_scene(put("a.JSON", R"({"discs": [{"x": 0.5, "y": 0.25}]})")).value().discs, expected);
  EXPECT_EQ(load_scene(put("a.Csv", "x,y\n0.5,0.25\n")).value().discs, expected);
  EXPECT_EQ(load_scene(put("a.tsv", "x\ty\n0.5\t0.25\n")).value().discs, expected);
  EXPECT_EQ(load_scene(put("a.TXT", "1\n.5 .25 0 0 1 1 0 0 0\n")).value().discs, expected);
  EXPECT_TRUE(refused(load_scene(put("a.xlsx", "x")), "a.xlsx: the name must end in .json"));
}

TEST_F(LoadScene, FindsDiscsBesideTheScene) {
  put("scenes/data/discs.csv", "x,y,color\n1,2,red\n");
  const Scene scene = load_scene(put("scenes/a.json", R"({"discs": "data/discs.csv", "restitution": 0.5})")).value();
  EXPECT_EQ(scene, (Scene{.restitution = 0.5, .discs = {{1, 2}}, .style = {.disc_colors = {Color{255, 0, 0}}}}));
}

TEST_F(LoadScene, ErrorsNameTheFile) {
  EXPECT_TRUE(refused(load_scene(folder / "none.json"), "none.json: cannot read: No such file"));
  EXPECT_TRUE(refused(load_scene(put("folder.csv/a", "").parent_path()), "folder.csv: cannot read: Is a directory"));
  EXPECT_TRUE(refused(load_scene(put("empty.csv", "\r\n")), "empty.csv: is empty"));
  EXPECT_TRUE(refused(load_scene(put("wide.csv", {"\xFF\xFEx\0,\0y\0", 8})), "wide.csv: is not UTF-8 text"));
  EXPECT_TRUE(refused(load_scene(put("a.json", "{\n,")), "a.json: line 2, column 1"));
  const std::filesystem::path table = put("bad.csv", "x,y\n1,?\n");
  EXPECT_TRUE(
      refused(load_scene(put("b.json", R"({"discs": "bad.csv"})")), "b.json: discs: " + table.string() + ": line 2"));
}

TEST_F(LoadScene, RefusesAHugeFileWithoutReadingIt) {
  const std::filesystem::path path = put("huge.csv", "x,y\n");
  std::filesystem::resize_file(path, max_file_bytes + 1);
  EXPECT_TRUE(refused(load_scene(path), "huge.csv: is larger than the limit of 8 GiB"));
}

}  // namespace
}  // namespace carom
