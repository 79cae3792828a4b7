#include "cli/app.hpp"

#include <algorithm>
#include <new>

#include "cli/commands.hpp"
#include "cli/interrupts.hpp"
#include "cli/output/terminal.hpp"
#include "core/error.hpp"
#include "core/system/log.hpp"

namespace boardbench::cli {
namespace {

int dispatch(const Arguments& arguments) {
  if (arguments.quiet()) log::errors_only();
  switch (arguments.command) {
    case Command::info:
      return info(arguments.order.request.workloads);
    case Command::merge:
      return merge(arguments);
    case Command::status:
      return status(arguments);
    default:
      return measure(arguments);
  }
}

}  // namespace

int run_program(int argc, char** argv, Workloads workloads) {
  try {
    survive_write_signals();
    log::to_stderr(wants_colour(stderr));
    const std::optional<Arguments> arguments = parse_arguments(argc, argv, workloads);
    return arguments ? dispatch(*arguments) : 0;
  } catch (const ReaderLeft&) {
    return interrupt_status();
  } catch (const InputError& error) {
    log::write(log::Level::error, error.what());
    return 2;
  } catch (const std::bad_alloc&) {
    log::write(log::Level::error,
               "out of memory; lower --threads, or raise the limit on memory (ulimit -v)");
    return 1;
  } catch (const std::exception& error) {
    log::write(log::Level::error, error.what());
    return std::max(1, interrupt_status());
  }
}

}  // namespace boardbench::cli
