"""The command table in Slack: typed after the slash command, or behind a button."""

from bot.commands import slash
from bot.commands.reply import Reply
from bot.governance import shown
from bot.slack import proposals
from bot.slack.interactions import Acknowledgement, Interaction
from bot.slack.views.modals import ReviewPosition
from bot.slack.views.replies import is_cut, reply_modal, reply_posts
from connectors.slack.messages import unescaped


async def typed(command: Interaction) -> None:
    await _answer(command, await _run(command, unescaped(command.body.get("text", ""))))


async def pressed(click: Interaction) -> None:
    """Run the command that is a button's value, with the permissions of whoever pressed it."""
    await _answer(click, await _run(click, click.value))


async def confirmed(submission: Interaction) -> Acknowledgement:
    reply = await _run(submission, submission.view["private_metadata"])
    return {"response_action": "update", "view": reply_modal(reply)}


async def _run(interaction: Interaction, text: str) -> Reply:
    return await slash.answer(interaction.node, interaction.actor.name, text)


async def _answer(interaction: Interaction, reply: Reply) -> None:
    if reply.to_read:
        view = await interaction.read(proposals.page_of, ReviewPosition(reply.to_read), 0, reply.text)
        await interaction.show(view or reply_modal(reply))
    elif reply.confirmation or interaction.view:
        await interaction.show(reply_modal(reply))
    else:
        for post in reply_posts(reply):
            await interaction.post_ephemeral(post)
        if reply.shows and not is_cut(reply):
            await interaction.node.store.write(shown.note_shown, reply.shows, interaction.actor.name)
