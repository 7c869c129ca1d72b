"""What a member is shown of models and costs: what they pay, and nothing of the operator's providers."""

from msgspec.structs import replace
from sqlalchemy import func, select

from yuba.accounts import ledger, users
from yuba.agent.discretion import with_margin
from yuba.config.layers import Snapshot
from yuba.core.events import AssistantMessage, Frame
from yuba.llm.catalogue import Catalogue
from yuba.llm.offers import ModelInfo, PriceTier, usable_models
from yuba.store import tables
from yuba.store.database import Tx


def models_for(config: Snapshot, catalogue: Catalogue, is_member: bool) -> list[ModelInfo]:
    found, margin = usable_models(config, catalogue), config.pricing.default_margin or 0
    if not is_member:
        return found
    return [
        replace(
            each,
            providers=[],
            price=replace(
                price,
                rates=price.rates.plus(margin),
                tiers=[PriceTier(tier.above_tokens, tier.rates.plus(margin)) for tier in price.tiers],
            ),
        )
        for each in found
        if (price := each.price)
    ]


def total(tx: Tx, run_id: str | None = None, *, conversation_id: str | None = None) -> ledger.Total:
    """Of one run or one conversation. For a member, the cost is what their wallet was charged."""
    found, rows = ledger.total(tx, run_id, conversation_id=conversation_id), tables.ledger
    if users.get(tx).role != "member":
        return found
    chosen = rows.c.run_id == run_id if run_id else rows.c.conversation_id == conversation_id
    charged = tx.connection.execute(select(func.sum(rows.c.charge_micro)).where(tx.owns(rows), chosen)).scalar()
    return replace(found, cost_micro=int(charged or 0))


def shown(frame: Frame, config: Snapshot) -> Frame:
    """The log has to keep a reply's provider and key, and has the operator's cost for one that was cut short."""
    if not isinstance(frame, AssistantMessage):
        return frame
    margin = (config.pricing.default_margin or 0) if frame.ending in ("cancelled", "interrupted") else 0
    origin = replace(frame.origin, provider="")
    return replace(frame, origin=origin, key_id="", cost_micro=with_margin(frame.cost_micro, margin))
