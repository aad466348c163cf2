"""Slack's services. Only a bot that has Slack pays for importing Bolt."""

from bot.runtime.node import Node, Services


def services(node: Node) -> Services:
    if node.config.slack is None:
        return {}
    from bot.slack.serving import SlackSurface

    return SlackSurface(node, node.config.slack).services()
