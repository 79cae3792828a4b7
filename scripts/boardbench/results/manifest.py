"""manifest.json: what program ran, on what machine."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from . import text
from .errors import InputError

FORMAT_VERSION = 4
_AXES_BEFORE_3 = ["isa", "ranks", "threads", "scheduler", "grain", "device"]
_GIB = 1 << 30


@dataclass(frozen=True)
class Manifest:
    """`machine`, `build` and `sweep` are facts by name, ready to show."""

    content: dict[str, Any]
    version: int
    machine: dict[str, str]
    build: dict[str, str]
    sweep: dict[str, str]
    axes: list[str]
    isas: list[str]
    ranks: int
    usable_cores: int | None
    physical_cores: int | None
    total_cores: int | None
    planned_runs: int | None

    @property
    def json(self) -> str:
        return json.dumps(self.content, indent=2)

    @property
    def date(self) -> str:
        return self.sweep.get("Started", "")[:10]

    @property
    def commit(self) -> str:
        return self.build.get("Commit", "").removeprefix("unknown")

    @property
    def inputs(self) -> list[str]:
        """The files that were copied into the folder, by their paths within it."""
        return list(map(_shown, _object(self.content.get("inputs"))))

    @property
    def blocks(self) -> list[dict[str, Any]]:
        return list(map(_object, _list(_object(self.content.get("plan")).get("blocks"))))

    @cached_property
    def questions(self) -> list[str]:
        """The params that were declared, with --question, to change the question."""
        return [_shown(name) for block in self.blocks for name in _list(block.get("question"))]

    @cached_property
    def first_lines(self) -> dict[int | None, str]:
        """By job, the line in which its program declared its tasks and results."""
        known = map(_object, _list(self.content.get("fingerprints")))
        return {_integer(each.get("job")): _shown(each.get("first_line")) for each in known}

    @property
    def may_stop_early(self) -> bool:
        """Whether its rounds go on until its intervals are narrow enough."""
        return any(block.get("repeat") == "auto" for block in self.blocks)

    @property
    def real_cores(self) -> int | None:
        """On one host. Two hardware threads of a core cannot be expected to double its speed."""
        return min(filter(None, (self.usable_cores, self.physical_cores)), default=None)

    def oversubscribed(self, ranks: int, threads: int) -> bool:
        demands = ((threads, self.usable_cores), (ranks * threads, self.total_cores))
        return any(cores is not None and workers > cores for workers, cores in demands)


def read_manifest(folder: Path) -> Manifest:
    content = _read_json(folder)
    machine, build = _object(content.get("machine")), _object(content.get("build"))
    return Manifest(
        content=content,
        version=content["format_version"],
        machine=_machine_facts(machine),
        build=_build_facts(content, build),
        sweep=_sweep_facts(content),
        axes=list(map(_shown, _list(content.get("axes")))) or _AXES_BEFORE_3,
        isas=list(map(_shown, _list(machine.get("isas")))),
        ranks=_integer(machine.get("ranks")) or 1,
        usable_cores=_integer(machine.get("usable_cores")),
        physical_cores=_integer(machine.get("cores")),
        total_cores=_integer(machine.get("total_cores")),
        planned_runs=_integer(content.get("planned_runs")),
    )


def _read_json(folder: Path) -> dict[str, Any]:
    path = folder / "manifest.json"
    if not folder.is_dir():
        raise InputError(f"{folder} {'is not a folder' if folder.exists() else 'does not exist'}")
    if not path.is_file():
        raise InputError(f"{folder} is not a results folder: it has no manifest.json")
    try:
        content = _object(_masked(json.loads(path.read_bytes())))
    except ValueError as error:
        raise InputError(f"{path} is not valid JSON: {error}") from error
    version = _integer(content.get("format_version"))
    if version is None:
        raise InputError(f"{path} has no format_version")
    if version > FORMAT_VERSION:
        raise InputError(
            f"{folder} has format version {version}, and this release reads up to version "
            f"{FORMAT_VERSION}: use a newer boardbench"
        )
    return content


def _masked(value: object) -> object:
    if isinstance(value, dict):
        return {name: _masked(each) for name, each in value.items()}
    if isinstance(value, list):
        return list(map(_masked, value))
    return text.masked(value) if isinstance(value, str) else value


def _machine_facts(machine: dict[str, Any]) -> dict[str, str]:
    memory = _integer(machine.get("memory_bytes"))
    several_ranks = machine.get("ranks", 1) != 1
    return _facts(
        {
            "CPU": machine.get("cpu"),
            "Usable cores": machine.get("usable_cores"),
            "Physical cores": machine.get("cores"),
            "Hardware threads": machine.get("hardware_threads"),
            "NUMA nodes": machine.get("numa_nodes"),
            "Ranks": machine["ranks"] if several_ranks else None,
            "Cores on all hosts": machine.get("total_cores") if several_ranks else None,
            "Memory": f"{memory / _GIB:.1f} GiB" if memory else None,
            "Instruction sets": machine.get("isas"),
            "System": machine.get("os"),
            "Thread variables": _assignments(machine.get("thread_variables")),
        }
    )


def _assignments(variables: object) -> str | None:
    """Formats before 4 do not record them, which is not the same as none."""
    if not isinstance(variables, dict):
        return None
    return " ".join(f"{name}={value}" for name, value in sorted(variables.items())) or "none"


def _build_facts(content: dict[str, Any], build: dict[str, Any]) -> dict[str, str]:
    libraries = _object(build.get("libraries"))
    return _facts(
        {
            "Version": content.get("version"),
            "Commit": content.get("commit"),
            "Type": build.get("type"),
            "Compiler": build.get("compiler"),
            "Flags": build.get("flags"),
            "Libraries": [f"{name} {version}" for name, version in libraries.items()],
        }
    )


def _sweep_facts(content: dict[str, Any]) -> dict[str, str]:
    shards = _list(content.get("merged_from"))
    platforms = {
        f"Platform {number}": [_object(platform).get(key) for key in ("version", "commit", "cpu")]
        for number, platform in enumerate(_list(content.get("platforms")), 1)
    }
    return _facts(
        {
            "Started": content.get("started"),
            "Load at start": _object(content.get("machine")).get("load"),
            "Shard": content.get("shard"),
            "Merged shards": len(shards) or None,
            "Shards ran on": sorted({_shown(_object(shard).get("cpu")) for shard in shards}),
            **(platforms if len(platforms) > 1 else {}),
        }
    )


def _facts(values: dict[str, Any]) -> dict[str, str]:
    return {name: _shown(value) for name, value in values.items() if _shown(value)}


def _shown(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_shown, value))
    if isinstance(value, float):
        return f"{value:.2f}"
    return "" if value is None else text.printable(str(value)).strip()


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _integer(value: object) -> int | None:
    return value if isinstance(value, int) else None
