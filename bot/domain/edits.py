"""What a moderator has changed in a digest. It names messages, so that their deletion still reaches the post."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from yoriai.bot.domain.messages import MessageRef


def unthreaded(ref: MessageRef) -> MessageRef:
    """As `Edits` names a message, which may join a thread later."""
    return MessageRef(ref.place.whole_channel, ref.id)


@dataclass(frozen=True, slots=True)
class Edits:
    order: tuple[MessageRef, ...] = ()
    """The entries as she last saw them numbered. Any other follows those under its heading."""
    dropped: tuple[MessageRef, ...] = ()
    added: tuple[MessageRef, ...] = ()
    introduction: str = ""

    def keeping(self, kept: Sequence[MessageRef]) -> "Edits":
        """With these of the numbered entries, in this order."""
        gone = [ref for ref in self.order if ref not in kept]
        added = tuple(ref for ref in self.added if ref not in gone)
        return replace(self, order=tuple(kept), dropped=(*self.dropped, *gone), added=added)

    def adding(self, ref: MessageRef) -> "Edits":
        dropped = tuple(each for each in self.dropped if each != ref)
        return replace(self, dropped=dropped, added=tuple(dict.fromkeys((*self.added, ref))))
