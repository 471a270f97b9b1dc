"""What World.add_prefab gives."""

from ._api import Body, Joint, PrefabPart


class Parts(list[PrefabPart]):
    """The bodies and then the joints of one copy of a prefab."""

    @property
    def bodies(self) -> list[Body]:
        return [each.body for each in self if each.body]

    @property
    def joints(self) -> list[Joint]:
        return [each.joint for each in self if each.joint]

    def body(self, name: str) -> Body:
        """The first of that name, or KeyError."""
        return {each.name: each.body for each in reversed(self) if each.body}[name]

    def joint(self, name: str) -> Joint:
        """The first of that name, or KeyError."""
        return {each.name: each.joint for each in reversed(self) if each.joint}[name]
