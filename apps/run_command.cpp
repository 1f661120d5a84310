#include "run_command.hpp"

#include <fmt/core.h>

#include <chrono>

#include "interrupt.hpp"
#include "progress_bar.hpp"
#include "scene/text.hpp"
#include "summary.hpp"

namespace carom::cli {
namespace {

/// Takes a world through the stages of a run, in slices between which the outputs can read it.
class Runner {
 public:
  Runner(const RunOptions& options, World& world, RunOutputs& outputs)
      : options_(options), world_(world), outputs_(outputs) {}

  Result<Summary> run() {
    if (options_.warm_up > 0) {
      if (Result<void> reached = advance_to(options_.warm_up); !reached) return reached.error();
      world_.restart_averages();
    }
    const double from = world_.time();
    const auto start = std::chrono::steady_clock::now();
    outputs_.start(world_);
    if (Result<void> reached = advance_to(options_.until); !reached) return reached.error();
    const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
    return summarise(world_, {.counted_from = from, .wall_seconds = wall.count(), .interrupted = stopped_});
  }

 private:
  Result<void> advance_to(double time) {
    // The clock alone cannot tell that a slice was the last: more collisions may be due at the same instant.
    for (bool cut_short = true; cut_short && !stopped_;) {
      cut_short = false;
      const Result<void> reached = world_.advance_to(time, [&](double now) {
        progress_.update(now / options_.until);
        stopped_ = interrupted();
        cut_short = stopped_ || outputs_.is_streaming();
        return !cut_short;
      });
      if (!reached) return in_scene(options_.scene, reached.error());
      if (Result<void> written = outputs_.after_slice(world_); !written) return written;
    }
    return {};
  }

  const RunOptions& options_;
  World& world_;
  RunOutputs& outputs_;
  ProgressBar progress_{"Running"};
  bool stopped_ = false;
};

}  // namespace

Result<void> run_command(const RunOptions& options) {
  if (options.warm_up > options.until) {
    return invalid({"--warm-up ", brief(options.warm_up), " is after --until ", brief(options.until),
                    "; both are times since the start"});
  }
  Result<OpenedScene> opened = open_scene(options.scene);
  if (!opened) return opened.error();
  const double link_distance = opened->scene.style.links.distance;
  opened->scene = {};  // The world has its own copy of the discs.

  catch_interrupts();
  Result<RunOutputs> outputs = RunOutputs::open(options.outputs, options.scene, link_distance);
  if (!outputs) return outputs.error();
  const Result<Summary> summary = Runner(options, opened->world, *outputs).run();
  if (!summary) return summary.error();
  if (Result<void> written = outputs->commit(opened->world); !written) return written;

  fmt::print("{}", options.json ? summary_json(*summary) : summary_text(*summary));
  if (!summary->run.interrupted) return {};
  return Error{ErrorKind::system, fmt::format("interrupted at time {} of {}; the summary and outputs end there",
                                              summary->time, options.until)};
}

}  // namespace carom::cli
