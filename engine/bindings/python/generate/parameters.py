"""The conventions by which a call's C parameters become Python's arguments and results.

Each rule looks at the next parameters. If they are of its kind, it adds to the plan and says how many it has taken.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from .headers import Function, Headers, Variable
from .naming import (
    UnderivableError,
    array_form,
    class_name,
    form_of,
    holds_pointers,
    identifier,
    is_hook,
    is_plural,
    noun,
    single_form,
)

# A def's field that may be given first, in place of the whole def.
LEADING = {"tp_shape_def": ("geometry", "Geometry | GeometryDef"), "tp_joint_def": ("type", "JointTypeLike")}
# Arguments that may be left out.
OPTIONAL = {"tp_edit_flags": "EditFlags.DEFAULT", "tp_query_filter": "None"}


@dataclass
class Plan:
    headers: Headers
    function: Function
    owner: str | None  # the C type whose method this is
    current: dict[str, str]  # the owner's properties, by the struct that each gives
    parameters: list[str] = field(default_factory=list)
    optional: list[str] = field(default_factory=list)
    leading: str = ""  # a def that comes first, ...
    keywords: str = ""  # ... and its fields
    world: str = "None"
    resources: list[str] = field(default_factory=list)
    preparation: list[str] = field(default_factory=list)  # before any lock is taken
    arguments: list[str] = field(default_factory=list)
    results: list[tuple[str, str]] = field(default_factory=list)  # each one's expression and hint
    arrays: list[str] = field(default_factory=list)  # those that the next count measures
    count: str = ""  # of the first
    has_self: bool = False
    listed: str = ""  # the kind of what it lists
    creates: bool = False

    def prepare(self, variable: Variable, expression: str) -> str:
        local = "c_" + variable.name
        self.preparation.append(f"{local} = {expression}")
        self.arguments.append(local)
        return local

    def accept(self, variable: Variable, hint: str) -> str:
        """Adds a Python parameter, and returns its name."""
        name = identifier(variable.name)
        if default := OPTIONAL.get(variable.type):
            self.optional.append(f"{name}: {hint}{' | None' * (default == 'None')} = {default}")
        else:
            self.parameters.append(f"{name}: {hint}")
        return name

    def takes_self(self, variable: Variable) -> bool:
        is_self = variable.type == self.owner and not self.has_self
        self.has_self |= is_self
        return is_self


def is_size(variable: Variable) -> bool:
    return not variable.stars and variable.name.endswith(("count", "length", "size")) and variable.type[-2:] == "_t"


def resource(plan: Plan, first: Variable, rest: list[Variable]) -> int:
    if first.type not in plan.headers.opaque:
        return 0
    if first.stars == 2:
        plan.creates = True
        plan.prepare(first, f"ffi.new('{first.type} **')")
        return 1
    if first.type == "tp_world" and plan.owner in plan.headers.handles:
        name = "self.world"
    elif plan.takes_self(first):
        name = "self"
    else:
        name = plan.accept(first, class_name(first.type))
        plan.preparation.append(f"objects.insist({name!r}, {name}, {class_name(first.type)!r})")
    plan.world = name if first.type == "tp_world" and plan.world == "None" else plan.world
    plan.resources.append(name)
    plan.arguments.append(f"{name}._open()")
    return 1


def hook(plan: Plan, first: Variable, rest: list[Variable]) -> int:
    if first.type != "tp_allocator":
        return 0
    plan.arguments.append("ffi.NULL")
    return 1


def visitor(plan: Plan, first: Variable, rest: list[Variable]) -> int:
    if not first.parameters or len(first.parameters) != 2 or first.type != "void":
        return 0
    item = first.parameters[1]
    form = form_of(plan.headers, item.type)
    plan.preparation.append(f"visited: list[{form.gives}] = []")
    plan.prepare(first, f"arrays.collector({form.kind}, visited, scope)")
    plan.arguments.append("ffi.NULL")
    plan.results.append(("visited", f"list[{form.gives}]"))
    return 2


def raw_bytes(plan: Plan, first: Variable, rest: list[Variable]) -> int:
    if not (first.type == "void" and first.const and rest and is_size(rest[0])):
        return 0
    plan.parameters.append("data: bytes | bytearray | memoryview")
    local = plan.prepare(first, "scope.keep(ffi.from_buffer(arrays.frozen(data)))")
    plan.arguments.append(f"len({local})")
    return 2


def value(plan: Plan, first: Variable, rest: list[Variable]) -> int:
    if (first.stars and not (first.type == "char" and first.const)) or first.length or first.parameters:
        return 0
    if is_size(first) and plan.arrays:
        measure = plan.prepare(first, f"arrays.common_length({', '.join(plan.arrays)})")
        plan.arrays, plan.count = [], plan.count or measure
    elif plan.takes_self(first):
        plan.arguments.append("(self.bits,)")
    else:
        form = single_form(plan.headers, first, nullable=False)
        name = plan.accept(first, form.takes)
        plan.prepare(first, f"scope.take({name!r}, {form.kind}.encode, {name})")
    return 1


def fixed_array(plan: Plan, first: Variable, rest: list[Variable]) -> int:
    if not first.length:
        return 0
    form = array_form(plan.headers, first.type)
    if first.const:
        name = plan.accept(first, form.takes)
        plan.prepare(first, f"arrays.take({name!r}, {form.kind}, {name}, scope, {first.length})")
    else:
        local = plan.prepare(first, f"ffi.new('{first.type}[{first.length}]')")
        plan.results.append((f"arrays.unpack({form.kind}, {local}, {first.length}, scope)", form.gives))
    return 1


def array(plan: Plan, first: Variable, rest: list[Variable]) -> int:
    if not (first.const and is_plural(first)):
        return 0
    form = array_form(plan.headers, first.type)
    name = plan.accept(first, form.takes)
    plan.arrays.append(plan.prepare(first, f"arrays.take({name!r}, {form.kind}, {name}, scope)"))
    return 1


def definition(plan: Plan, first: Variable, rest: list[Variable]) -> int:
    """A struct with defaults, whose fields become keyword arguments. An edit starts from the fields as they are."""
    has_default = first.type + "_default" in plan.headers.functions
    if not (first.const and has_default) or first.type in OPTIONAL or plan.keywords:
        return 0
    name, kind = class_name(first.type), form_of(plan.headers, first.type).kind
    plan.keywords = f"**fields: Unpack[{name}Dict]"
    lead, hint = LEADING.get(first.type, ("", ""))
    if first.type in plan.current:
        plan.leading = f"base: {name} | None = None"
        start = f"self.{plan.current[first.type]} if base is None else base"
        plan.prepare(first, f"{kind}.build({start}, fields, scope)")
    else:
        plan.leading = f"base: {' | '.join(filter(None, [name, hint, 'None']))} = None"
        plan.prepare(first, f"{kind}.build(base, fields, scope, {lead!r})")
    return 1


def pointed(plan: Plan, first: Variable, rest: list[Variable]) -> int:
    if not first.const or first.type not in plan.headers.structs or is_hook(plan.headers, first.type):
        return 0
    form = form_of(plan.headers, first.type)
    name = plan.accept(first, form.takes)
    plan.prepare(first, f"scope.take({name!r}, {form.kind}.point_to, {name})")
    return 1


def listing(plan: Plan, first: Variable, rest: list[Variable]) -> int:
    if [each.name for each in rest[:2]] != ["capacity", "count"] or first.type == "float":
        return 0
    if not all(each.const for each in plan.function.parameters if each.type in plan.headers.opaque):
        raise UnderivableError("a list that is too short is asked for again, so the call must change nothing")
    form = array_form(plan.headers, first.type)
    plan.listed = form.kind
    plan.arguments.append("*room")
    plan.results.append(("listed", form.gives))
    return 3


def rows(plan: Plan, first: Variable, rest: list[Variable]) -> int:
    if not (first.type == "float" and rest and rest[0].name == "length"):
        return 0
    plan.parameters.append(f"{first.name}: NDArray[np.float32]")
    local = plan.prepare(first, f"arrays.writable({first.name}, _FLOAT)")
    plan.arguments.append(f"len({local})")
    plan.results.append((first.name, "NDArray[np.float32]"))
    return 2


def results_for_each(plan: Plan, first: Variable, rest: list[Variable]) -> int:
    if not (first.name == "out" and plan.count):
        return 0
    form = array_form(plan.headers, first.type)
    if first.type in plan.headers.structs and not holds_pointers(plan.headers, first.type):
        plan.optional.append(f"out: {form.gives} | None = None")
        plan.preparation.append(f"out = arrays.records_for({form.kind}, {plan.count}, out, scope)")
        plan.prepare(first, f"arrays.writable(out.array, {form.kind})")
        plan.results.append(("out", form.gives))
    else:
        local = plan.prepare(first, f"ffi.new('{first.type}[]', {plan.count})")
        hint = f"list[{single_form(plan.headers, first).gives}]"
        plan.results.append((f"arrays.unpack({form.kind}, {local}, {plan.count}, scope)", hint))
    return 1


def result(plan: Plan, first: Variable, rest: list[Variable]) -> int:
    if first.stars != 1 or first.const or is_plural(first) or any(each.name == "capacity" for each in rest):
        return 0
    form = single_form(plan.headers, first, nullable="find" in noun(plan.function.name).split("_"))
    local = plan.prepare(first, f"ffi.new('{first.type} *')")
    plan.results.append((f"{form.kind}.decode({local}[0], scope)", form.gives))
    return 1


Rule = Callable[[Plan, Variable, list[Variable]], int]
RULES: list[Rule] = [resource, hook, visitor, raw_bytes, value, fixed_array, array, definition, pointed]
RULES += [listing, rows, results_for_each, result]


def follow_rules(plan: Plan) -> None:
    left = plan.function.parameters
    while left:
        taken = next((count for rule in RULES if (count := rule(plan, left[0], left[1:]))), 0)
        if not taken:
            raise UnderivableError(f"no convention covers its parameter `{left[0].name}`")
        left = left[taken:]
    if plan.arrays:
        raise UnderivableError(f"it has no count for {plan.arrays[0]}")
