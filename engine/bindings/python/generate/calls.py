"""Python for the functions. A call becomes a method of the thing that it names, or a property if it only reads."""

from dataclasses import dataclass

from .headers import Function, Headers
from .naming import UnderivableError, block, class_name, docstring, identifier, noun, single_form
from .parameters import Plan, follow_rules

# Calls whose public form is written by hand. Each gets a private one for that to call, if it can be derived.
BY_HAND = {
    *("tp_world_create", "tp_world_save", "tp_world_record", "tp_world_write_recording", "tp_replay_peek"),
    *("tp_box", "tp_capsule", "tp_segment", "tp_polygon", "tp_hull", "tp_chain", "tp_edges", "tp_tiles", "tp_outline"),
    *("tp_bulk_read_poses", "tp_bulk_read_blended_poses", "tp_bulk_read_velocities", "tp_bulk_read_moved"),
    *("tp_bulk_read_joints", "tp_bulk_set_motors", "tp_world_stop_recording", "tp_world_add_prefab"),
}
# Words that stand for a type, as the first word of a call's name.
SYNONYMS = {"sensor": "shape", "character": "body", "bulk": "world"}


@dataclass
class Place:
    """Where a call is found in Python."""

    owner: str | None  # a C type, or none for the module
    name: str

    def __str__(self) -> str:
        return f"{class_name(self.owner)}.{self.name}" if self.owner else self.name


def owner_and_verb(headers: Headers, function: Function) -> Place:
    subject, _, verb = noun(function.name).partition("_")
    given = [each.type for each in function.parameters if each.stars == (each.type in headers.opaque)]
    owners = [each for each in given if each in headers.handles or each in headers.opaque]
    if made := next((each.type for each in function.parameters if each.stars == 2), None):
        return Place(made, "__init__" if verb in ("create", "open") else noun(function.name))
    if (named := "tp_" + SYNONYMS.get(subject, subject)) in owners:
        return Place(named, "close" if verb == "destroy" and named in headers.opaque else verb)
    if verb == "create" and owners:
        return Place(owners[-1], f"create_{subject}")
    return Place(owners[0] if owners else None, noun(function.name).replace("batch_get_", "get_batch_"))


def only_reads(headers: Headers, function: Function, place: Place) -> bool:
    """Whether it takes nothing but its owner, and leaves that as it is."""
    given = [each for each in function.parameters if each.const or not (each.stars or each.length)]
    given = [each for each in given if each.name != "capacity"]
    wanted = {place.owner, "tp_world"} if place.owner in headers.handles else {place.owner}
    is_query = place.name.startswith(("get_", "list_", "is_")) or function.result.type != "tp_status"
    return is_query and len(given) == len(wanted) and {each.type for each in given} == wanted


def place_of(headers: Headers, function: Function) -> tuple[Place, bool]:
    """And whether it is a property."""
    if function.name.endswith("_default"):
        return Place(function.result.type, "__init__"), False
    place = owner_and_verb(headers, function)
    if only_reads(headers, function, place):
        return Place(place.owner, identifier(place.name.removeprefix("get_").removeprefix("list_"))), True
    return place, False


def signature(plan: Plan, name: str) -> str:
    first = ["self"] if plan.owner else []
    if plan.leading and not plan.parameters:
        first += [plan.leading, "/"]
    elif plan.leading:
        plan.optional.insert(0, plan.leading)
    listed = ", ".join(first + plan.parameters + plan.optional + [plan.keywords] * bool(plan.keywords))
    hints = [hint for _, hint in plan.results] or ["None"]
    return f"def {name}({listed}) -> {hints[0] if len(hints) == 1 else 'tuple[' + ', '.join(hints) + ']'}:"


def statements(plan: Plan) -> list[str]:
    """Those that make the call and read its results, which may point into the world."""
    result = plan.function.result
    call = f"lib.{result.name}({', '.join(plan.arguments)})"
    if plan.listed:
        lines = [f"listed: {plan.results[-1][1]} = arrays.list_all({plan.listed}, lambda *room: {call}, scope)"]
    elif result.type == "tp_status":
        lines = [f"check({call})"]
    elif result.type == "void" and not result.stars:
        lines = [call]
    else:
        form = single_form(plan.headers, result)
        lines = [f"returned = {call}"]
        plan.results.insert(0, (f"{form.kind}.decode(returned, scope)", form.gives))
    if plan.creates:
        parents = "".join(f", {each}._open()" for each in plan.resources if each != plan.world)
        lines.append(f"self._adopt(c_out[0], lib.{plan.owner}_destroy, scope.kept{parents})")
    return lines + [f"return {', '.join(code for code, _ in plan.results)}"] * bool(plan.results)


def write_call(plan: Plan, name: str) -> list[str]:
    follow_rules(plan)
    if plan.creates and name.strip("_") != "init":
        raise UnderivableError("only a call named create or open may make an object")
    body = statements(plan)
    if len(plan.resources) == 1:
        body = block(f"with {plan.resources[0]}._lock:", body)
    elif plan.resources:
        body = block(f"with objects.locked({', '.join(plan.resources)}):", body)
    body = plan.preparation + body
    if any("scope" in line for line in body):
        body.insert(0, f"scope = kinds.Scope({plan.world})")
    return block(signature(plan, name), docstring(plan.function.comment, f"In C: {plan.function.name}") + body)


class Calls:
    """The code of every call, by owner."""

    def __init__(self, headers: Headers) -> None:
        self.headers = headers
        self.places = {name: place_of(headers, function) for name, function in headers.functions.items()}
        self.code: dict[str | None, list[str]] = {owner: [] for owner in [None, *headers.handles, *headers.opaque]}
        self.public: list[str] = []  # functions of the module
        self.left_out: list[str] = []
        for function in headers.functions.values():
            try:
                self.add(function)
            except UnderivableError as cause:
                self.left_out += [f"{function.name}: {cause}"] * (function.name not in BY_HAND)

    def plan(self, function: Function) -> Plan:
        owner = self.places[function.name][0].owner
        current = {
            self.headers.functions[name].parameters[-1].type: place.name
            for name, (place, is_property) in self.places.items()
            if is_property and place.owner == owner
        }
        return Plan(self.headers, function, owner, current)

    def add(self, function: Function) -> None:
        place, is_property = self.places[function.name]
        if place.owner not in self.code or place.name == "close":
            return
        is_private = function.name in BY_HAND
        lines = write_call(self.plan(function), "_" + place.name.strip("_") if is_private else place.name)
        self.code[place.owner] += ["@property", *lines, *self.setter(place)] if is_property else lines
        self.public += [place.name] * (place.owner is None and not is_private)

    def setter(self, read: Place) -> list[str]:
        """A property can be assigned if a call sets it from one argument."""
        wanted = Place(read.owner, "set_" + read.name)
        for name, (place, _) in self.places.items():
            if place == wanted:
                plan = self.plan(self.headers.functions[name])
                follow_rules(plan)
                given = plan.parameters or [plan.leading.removesuffix(" | None = None")]
                if len(given) == 1:
                    heading = f"def {read.name}(self, value:{given[0].partition(':')[2]}) -> None:"
                    return [f"@{read.name}.setter", *block(heading, [f"self.{wanted.name}(value)"])]
        return []
