"""Shows the bot's answer to the member who asked, and to nobody else."""

from yoriai.adapters.slack.api import SlackApi
from yoriai.adapters.slack.blocks import MAX_LENGTH, render_form, render_view
from yoriai.adapters.slack.requests import Visit
from yoriai.bot.domain.views import Form, View
from yoriai.bot.ports.platform import PlatformError


async def open_form(api: SlackApi, visit: Visit, trigger: str, form: Form) -> None:
    await api.call("views.open", trigger_id=trigger, view=render_form(form, visit.packed()))


async def show_privately(api: SlackApi, visit: Visit, member: str, view: View) -> None:
    """Each way can fail where the other works: a response URL expires, and a call needs the bot in the channel."""
    replace = view.replaces and visit.replaceable

    async def respond() -> None:
        assert visit.response_url
        message = render_view(view, visit.button_value())
        await api.respond(visit.response_url, message | {"response_type": "ephemeral", "replace_original": replace})

    async def call() -> None:
        await send_view(api, "chat.postEphemeral", visit, view, user=member, thread_ts=visit.thread)

    if not visit.response_url:
        return await call()
    # Only a call can put a new message into a thread.
    first, second = (call, respond) if visit.thread and not replace else (respond, call)
    try:
        return await first()
    except PlatformError:
        return await second()


async def send_view(api: SlackApi, method: str, visit: Visit, view: View, **arguments: object) -> str:
    """Returns the message's timestamp. Slack does not say how it measures blocks, so a refusal gets a shorter try."""

    async def send(max_length: int) -> str:
        message = render_view(view, visit.button_value(), max_length)
        response = await api.call(method, channel=visit.channel, parse="none", **message, **arguments)
        return str(response["ts"] or response["message_ts"])

    try:
        return await send(MAX_LENGTH)
    except PlatformError as error:
        if error.detail not in ("msg_blocks_too_long", "msg_too_long"):
            raise
    return await send(MAX_LENGTH // 2)
