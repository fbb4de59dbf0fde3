"""Tell a system's name from a word that this project uses all the time."""

from collections.abc import Set
from dataclasses import dataclass

from hardwon.core.text import words
from hardwon.core.text.words import spellings
from hardwon.store.workspace import Workspace

_LOOKUPS = 300
_EVERYDAY_SHARE, _FAMILIAR_SHARE = 0.1, 0.03
# With fewer prompts than this, or in fewer conversations, it is only the topic of the day.
_FEWEST_PROMPTS, _FEWEST_CONVERSATIONS = 40, 4


@dataclass(frozen=True)
class ProjectWords:
    """The keys of names that say less here than they seem to."""

    everyday: frozenset[str] = frozenset()
    """The project's own name, and the words in every tenth prompt. They name nothing."""
    familiar: frozenset[str] = frozenset()
    """The everyday words, and any that come up so often that a passing remark on one is no news."""


def project_words(space: Workspace, keys: Set[str]) -> ProjectWords:
    """Find which of these names the project's prompts use too often to single anything out."""
    own = frozenset(keys & spellings(space.settings.project_name))
    prompts = space.store.ledger.recent_prompts(space.namespace, _LOOKUPS) if keys - own else []
    if len(prompts) < _FEWEST_PROMPTS:
        return ProjectWords(own, own)
    squeezed = [(within, text, "".join(words.atoms(text))) for within, text in prompts]

    def share(key: str) -> float:
        # Most prompts are ruled out by their letters, which is quicker than spelling them.
        using = [c for c, text, letters in squeezed if key in letters and key in spellings(text)]
        return len(using) / len(prompts) if len(set(using)) >= _FEWEST_CONVERSATIONS else 0.0

    shares = {key: share(key) for key in keys}
    return ProjectWords(
        everyday=own | {key for key in keys if shares[key] >= _EVERYDAY_SHARE},
        familiar=own | {key for key in keys if shares[key] >= _FAMILIAR_SHARE},
    )
