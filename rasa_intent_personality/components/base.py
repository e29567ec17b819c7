"""What the components share: checked options, a cache key that sees the weights, and a self-contained archive."""

import hashlib
import logging
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar
from weakref import WeakValueDictionary

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.core.domain import Domain
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.exceptions import InvalidConfigException
from rasa.shared.nlu.constants import INTENT, INTENT_RANKING_KEY
from rasa.shared.nlu.training_data.message import Message

from ..acts.tagger import ActTagger
from ..conversation.events import recent_turns
from ..dialogue import Label, Turn
from ..errors import InputError, check_known
from ..reading.encoder import Encoder
from ..reading.encoder_files import locate
from ..storage.bundle import Bundle

logger = logging.getLogger(__name__)
_TAGGERS: WeakValueDictionary[str, ActTagger] = WeakValueDictionary()


@contextmanager
def as_config_error(component: str) -> Iterator[None]:
    """Rasa prints this one kind of error as a message. It buries any other under a traceback."""
    try:
        yield
    except InputError as error:
        raise InvalidConfigException(f"{component}: {error}") from None


def history_of(tracker: DialogueStateTracker | None, count: int) -> list[Turn]:
    return recent_turns((event.as_dict() for event in reversed(tracker.events)), count) if tracker else []


def set_intent(message: Message, label: Label) -> None:
    result = label.as_dict()
    message.set(INTENT_RANKING_KEY, result.pop("ranking"), add_to_output=True)
    message.set(INTENT, result, add_to_output=True)


class Component(GraphComponent):
    """Training copies the model and the encoder into the component's resource. Loading reads nothing else."""

    option_types: ClassVar[dict[str, tuple[type, ...]]]

    def __init__(
        self, config: dict[str, Any], storage: ModelStorage, resource: Resource, context: ExecutionContext
    ) -> None:
        self.config, self.storage, self.resource, self.context = self.checked(config), storage, resource, context

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> GraphComponent:
        with as_config_error(cls.__name__):
            return cls(config, model_storage, resource, execution_context)

    @classmethod
    def load(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> GraphComponent:
        component = cls.create(config, model_storage, resource, execution_context)
        if resource.name.startswith("train_") and not (
            execution_context.is_finetuning and execution_context.node_name == resource.name
        ):
            with as_config_error(cls.__name__), model_storage.read_from(resource) as folder:
                component.restore(folder)
            component._warn_if_nlu_alone()
        return component

    def _warn_if_nlu_alone(self) -> None:
        """Such a model serves an `nlu:` endpoint or `/model/parse`, and so never sees a conversation."""
        nodes = self.context.graph_schema.nodes
        ours = [name for name, node in nodes.items() if issubclass(node.uses, Component)]
        is_served = "nlu_message_converter" in nodes
        if is_served and "domain_provider" not in nodes and self.context.node_name == ours[0]:
            logger.warning(
                "rasa-intent-personality: this model holds NLU alone, so the components get no history and write no "
                "slots. They cannot work behind an `nlu:` endpoint: for a live bot, train one model with `rasa train`."
            )

    @classmethod
    def fingerprint_addon(cls, config: dict[str, Any]) -> str | None:
        """Rasa's own key covers one class's source. Add the rest of the package, the weights and the encoder."""
        if isinstance(config.get("output"), Resource):  # a cache hit: Rasa has put the result in the config's place
            return None
        with as_config_error(cls.__name__):
            config = cls.checked(config)
            digest = hashlib.sha256()
            for path in sorted(Path(__file__).parents[1].rglob("*.py")):
                digest.update(path.read_bytes())
            model = Bundle.open(config["model"]).checksum if "model" in config else ""
            encoder = locate(config["encoder"]).checksum if config["encoder"] else ""
            return digest.hexdigest() + model + encoder + cls.story_digest()

    @classmethod
    def story_digest(cls) -> str:
        """A hash of what the component learns from the stories, which Rasa's key does not see."""
        return ""

    @classmethod
    def slot_types(cls, options: dict[str, Any]) -> dict[str, tuple[str, ...]]:
        """The slots that the component writes, each with the types that a domain may give it."""
        return {}

    @classmethod
    def check_domain(cls, options: dict[str, Any], domain: Domain) -> None:
        """Refuse options that name what the domain does not have."""

    @classmethod
    def checked(cls, config: dict[str, Any]) -> dict[str, Any]:
        """The options, with their defaults."""
        defaults = cls.get_default_config()
        check_known(config.keys() - {"name"}, defaults, "option")
        for option, kinds in cls.option_types.items():
            value = config.get(option, defaults[option])
            if value is not defaults[option] and not isinstance(value, kinds):
                raise InputError(f"`{option}` must be {' or '.join(kind.__name__ for kind in kinds)}, not {value!r}.")
        return {**defaults, **config}

    @abstractmethod
    def restore(self, folder: Path) -> None:
        """Open what training stored."""

    @contextmanager
    def storing(self) -> Iterator[Path]:
        """The resource's folder. The component is ready to serve afterwards."""
        with as_config_error(type(self).__name__), self.storage.write_to(self.resource) as folder:
            yield folder

    def trained_domain(self) -> Domain:
        """The domain in the archive. One that holds only NLU has none."""
        try:
            with self.storage.read_from(Resource("domain_provider")) as folder:
                return Domain.from_file(str(folder / "domain.yml"))
        except ValueError:
            return Domain.empty()


def restore_tagger(folder: Path) -> ActTagger:
    """Components with the same model get one tagger, and so one cache."""
    tagger = ActTagger.load(folder / "model", folder / "encoder")
    return _TAGGERS.setdefault(tagger.bundle.checksum, tagger)


def store_pretrained(folder: Path, bundle: Bundle, encoder: Encoder | None) -> None:
    bundle.copy_to(folder / "model")
    if encoder:
        encoder.copy_to(folder / "encoder")
