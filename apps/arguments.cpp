#include "arguments.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <limits>
#include <string_view>
#include <vector>

#include "argument_values.hpp"
#include "carom/measures.hpp"
#include "text/text.hpp"

namespace carom::cli {
namespace {

constexpr const char* main_footer = R"(Examples:
  carom view classic                                 watch 40 balls, and throw them about
  carom render classic --out classic.gif --until 5   make an animation
  carom run classic --until 60 --out final.csv       simulate a minute and keep the end state
  carom examples cradle > mine.json                  start a scene of your own

"carom COMMAND --help" lists a command's options.
Exit status: 0 done, 2 the input is wrong, 1 anything else.)";

constexpr const char* run_footer = R"(Examples:
  carom run classic --until 60
  carom run --count 500 --radius 2:4 --until 10 --links links.csv
  carom run discs.csv --box 10x10 --until 5 --out final.csv --events events.csv
  carom run break --until rest --events shot.csv
  carom run gas.json --warm-up 100 --until 1000 --json
  carom run gas.json --until 1000 --trajectory run.xyz --every 10 --checkpoint run.carom
  carom run run.carom --until 2000 --trajectory run.xyz --checkpoint run.carom

Ctrl-C stops the run early and still writes the outputs.)";

constexpr const char* render_footer = R"(Examples:
  carom render constellation --out frame.png --at 3 --size 1920x1080
  carom render break --out break.png
  carom render classic --out clip.gif --until 5
  carom render brownian --out clip.mp4 --until 20 --fps 60 --color speed)";

constexpr const char* view_footer = R"(Examples:
  carom view classic
  carom view --count 2000 --radius 1:3 --link-distance 15 --color speed

Press H in the window for the keys.)";

constexpr const char* examples_footer = R"(Examples:
  carom examples
  carom examples cradle > mine.json)";

struct Label {
  std::string name;
  std::string value;
  std::string help;
};

/// CLI11's own numbers pass through `long double` and so round twice; `parse` reads the text instead.
CLI::Option* add(CLI::App& app, const Label& label, auto& target, auto parse) {
  const auto store = [&target, parse, name = label.name](const std::string& text) {
    const auto value = parse(text);
    if (!value) throw CLI::ValidationError(name, value.error().message);
    target = *value;
  };
  return app.add_option_function<std::string>(label.name, store, label.help)->type_name(label.value)->take_last();
}

auto whole_up_to(std::uint64_t most) {
  return [most](std::string_view text) { return parse_whole(text, most); };
}

Result<std::string> parse_name(const std::string& text) {
  if (text.empty()) return invalid({"must not be empty"});
  return text;
}

void add_scene_options(CLI::App& app, SceneOptions& scene) {
  add(app,
      {"SCENE", "",
       "A .json scene, a .csv of discs, an algs4 .txt, an .xyz or .dump trajectory, a .carom checkpoint, or a built-in "
       "scene (default: classic)"},
      scene.name, parse_name);
  add(app, {"--box", "WxH", "Put the discs in a box of this size"}, scene.box, parse_box);
  app.add_flag("--allow-overlap", scene.allow_overlap, "Accept discs that start overlapped, and let them part");
  add(app, {"--threads", "N", "Threads to use (default: one per core); the result is the same"}, scene.threads,
      whole_up_to(1024));

  QuickFlags& quick = scene.quick;
  const auto any_seed = whole_up_to(std::numeric_limits<std::uint64_t>::max());
  for (CLI::Option* option : {
           add(app, {"--count", "N", "Number of discs"}, quick.count, whole_up_to(max_discs)),
           add(app, {"--speed", "V|LOW:HIGH", "Their speed"}, quick.speed, parse_range),
           add(app, {"--radius", "R|LOW:HIGH", "Their radius"}, quick.radius, parse_range),
           add(app, {"--color", "COLOR", "A colour (orange, ff8800), a list (red,white), or \"speed\""}, quick.color,
               parse_palette),
           add(app, {"--link-distance", "D", "Link discs whose centres are closer than this; 0 for no links"},
               quick.link_distance, parse_not_negative),
           add(app, {"--seed", "N", "Another random arrangement"}, quick.seed, any_seed),
       }) {
    option->group("Quick changes to the scene");
  }
}

void add_run_options(CLI::App& app, RunOptions& run) {
  add(app, {"--until", "T", "The time to stop at, or \"rest\" on a table (required)"}, run.until, parse_time);
  add(app, {"--warm-up", "T0", "Start the counts, averages and events at this time"}, run.warm_up, parse_not_negative);
  app.add_flag("--json", run.json, "Print the summary as JSON");
  add(app, {"--out", "FILE", "Write the discs at the end as CSV"}, run.outputs.discs, parse_name);
  add(app, {"--events", "FILE", "Write every collision as CSV"}, run.outputs.events, parse_name);
  add(app, {"--links", "FILE", "Write the linked pairs at the end as CSV"}, run.outputs.links, parse_name);

  OutputOptions& outputs = run.outputs;
  for (CLI::Option* option : {
           add(app, {"--every", "DT", "The time between samples"}, outputs.every, parse_positive),
           add(app, {"--trajectory", "FILE", "Write the discs at each, as extended XYZ (.xyz) or for LAMMPS (.dump)"},
               outputs.trajectory, parse_name),
           add(app, {"--series", "FILE", "Write energy, pressure, displacement and psi6 at each, as CSV"},
               outputs.series, parse_name),
           add(app, {"--rdf", "FILE", "Write their mean g(r) as CSV"}, outputs.rdf, parse_name),
           add(app, {"--speeds", "FILE", "Write their mean distribution of speed as CSV"}, outputs.speeds, parse_name),
           add(app, {"--bins", "N", "Bins of those two (default: 200)"}, outputs.bins.count, whole_up_to(max_bins)),
           add(app, {"--reach", "R", "Where g(r) ends (default: 5 diameters)"}, outputs.bins.reach, parse_positive),
           add(app, {"--top-speed", "V", "Where the distribution of speed ends"}, outputs.bins.top_speed,
               parse_positive),
       }) {
    option->group("Samples over time");
  }
  add(app, {"--checkpoint", "FILE", "Save the run now and then; give FILE as the scene to go on"}, outputs.checkpoint,
      parse_name);
  add(app, {"--checkpoint-every", "SECONDS", "How often (default: 60)"}, outputs.checkpoint_every, parse_not_negative);
  add_scene_options(app, run.scene);
}

void add_render_options(CLI::App& app, RenderOptions& render) {
  add(app, {"--out", "FILE", "A picture (.png, .svg) or a clip (.gif, .mp4) (required)"}, render.out, parse_name);
  add(app, {"--at", "T", "The time of the picture or of the clip's start, or \"rest\" on a table"}, render.at,
      parse_time);
  add(app, {"--until", "T", "The time at which the clip ends, or \"rest\""}, render.until, parse_time);
  add(app, {"--fps", "N", "Frames per second of the clip (default: 30)"}, render.fps, parse_positive);
  add(app, {"--playback", "RATE", "Scene time per second of the clip (default: 1)"}, render.playback, parse_positive);
  add(app, {"--size", "WxH", "In pixels (default: the box's proportions)"}, render.size, parse_pixel_size);
  app.add_flag("--no-paths", render.no_paths, "On a table, leave out the balls' paths");
  add_scene_options(app, render.scene);
}

void add_view_options(CLI::App& app, ViewOptions& view) {
  add(app, {"--size", "WxH", "Of the window, in pixels (default: the box's proportions)"}, view.size, parse_pixel_size);
  add(app, {"--playback", "RATE", "Scene time per second (default: 1)"}, view.playback, parse_positive);
  app.add_flag("--paused", view.paused, "Start paused");
  add_scene_options(app, view.scene);
}

/// The error for a word that `app` had no use for.
Error unexpected(const CLI::App& app, const std::string& word) {
  std::vector<std::string> names;
  if (word.starts_with('-')) {
    for (const CLI::Option* option : app.get_options()) {
      if (option->nonpositional()) names.push_back(option->get_name());
    }
  } else {
    for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  }
  if (names.empty()) return invalid({"unexpected ", in_quotes(word), ": ", app.get_name(), " takes one scene"});
  const std::vector<std::string_view> known(names.begin(), names.end());
  return invalid({word.starts_with('-') ? "unknown option " : "unknown command ", in_quotes(word),
                  suggestion(word.substr(0, word.find('=')), known)});
}

}  // namespace

Result<Command> parse_arguments(int argc, const char* const* argv) {
  CLI::App app("Carom: exact collisions of discs in two dimensions.", "carom");
  app.set_version_flag("--version", "carom " CAROM_VERSION, "Print the version and exit");
  app.allow_extras()->require_subcommand(0, 1)->footer(main_footer);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");

  Command command;
  const auto add_command = [&](const char* name, const char* help, const char* footer, auto& options) -> CLI::App& {
    return *app.add_subcommand(name, help)->group("Commands")->footer(footer)->callback([&] { command = options; });
  };
  RunOptions run;
  RenderOptions render;
  ViewOptions view;
  ExamplesOptions examples;
  add_run_options(add_command("run", "Simulate a scene and report on it", run_footer, run), run);
  add_render_options(add_command("render", "Draw a scene as a picture or a clip", render_footer, render), render);
  add_view_options(add_command("view", "Watch a scene live, and play with it", view_footer, view), view);
  add(add_command("examples", "List the built-in scenes, or print one", examples_footer, examples),
      {"NAME", "", "The scene to print as JSON"}, examples.name, parse_name);

  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForVersion& version) {
    return Command(Answer{std::string(version.what()) + '\n'});
  } catch (const CLI::CallForHelp&) {
    return Command(Answer{app.help()});
  } catch (const CLI::ArgumentMismatch&) {
    // An option takes whatever follows it, so only the last word can lack its value.
    return invalid({argv[argc - 1], " needs a value"});
  } catch (const CLI::ParseError& error) {
    return invalid({error.what()});
  }

  const CLI::App& chosen = app.get_subcommands().empty() ? app : *app.get_subcommands().front();
  for (const CLI::App* level : {static_cast<const CLI::App*>(&app), &chosen}) {
    for (const std::string& word : level->remaining()) {
      if (word != "--") return unexpected(*level, word);
    }
  }
  if (&chosen == &app) return Command(Answer{app.help()});
  if (chosen.get_name() == "run" && chosen.count("--until") == 0) {
    return invalid({"--until is required: the time to stop at, as in \"carom run classic --until 60\""});
  }
  if (chosen.get_name() == "render" && chosen.count("--out") == 0) {
    return invalid({"--out is required: the file to write, as in \"carom render classic --out classic.png\""});
  }
  return command;
}

}  // namespace carom::cli
