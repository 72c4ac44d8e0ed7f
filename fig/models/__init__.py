"""One async interface to hosted models, local models and Python functions."""

from fig.models.base import (
    MAX_TOKENS as MAX_TOKENS,
    Blocked as Blocked,
    Completion as Completion,
    Fatal as Fatal,
    Message as Message,
    Model as Model,
    Price as Price,
    Rejected as Rejected,
    ReplyForm as ReplyForm,
    Request as Request,
    ToolCall as ToolCall,
    TooLong as TooLong,
    Unanswerable as Unanswerable,
)
from fig.models.local import DEFAULT_MODEL as DEFAULT_MODEL, EMBEDDED as EMBEDDED
from fig.models.resolving import (
    ModelLike as ModelLike,
    resolve as resolve,
)
from fig.models.spec import ModelSpec as ModelSpec
