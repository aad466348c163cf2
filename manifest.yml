# Paste this at https://api.slack.com/apps (Create New App, From a manifest). docs/slack.md has the steps.
display_information:
  name: Signoff
  description: Workers that notice work, prepare it, and bring anything risky to you first.
  background_color: "#1f3a34"
features:
  bot_user:
    display_name: Signoff
    always_online: false
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  slash_commands:
    - command: /signoff
      description: See what waits, decide it, or stop the bot
      usage_hint: status | proposals | pause | help
      should_escape: false
oauth_config:
  scopes:
    bot:
      - app_mentions:read # Hear mentions.
      - channels:history # Hear the public channels it is invited to, and catch up after downtime.
      - channels:read # Tell whether a channel is shared with another organisation.
      - chat:write # Post and update cards.
      - commands # /signoff
      - files:read # Read the files that people share with a worker.
      - groups:history # As channels:history, for private channels.
      - groups:read # As channels:read, for private channels.
      - im:history # Hear direct messages.
      - im:read # Find its direct messages when catching up.
      - users:read # Name the sender of a message.
settings:
  event_subscriptions:
    bot_events:
      - app_home_opened
      - app_mention
      - message.channels
      - message.groups
      - message.im
  interactivity:
    is_enabled: true
  socket_mode_enabled: true
  org_deploy_enabled: false
  token_rotation_enabled: false
