## Signoff's configuration. It works as it stands, in the terminal alone.
## To add Slack, mail, a model or a worker, take the "# " off their lines and fill in .env.
## `signoff doctor` checks the result. Every key is described in docs/configuration.md.

## Schedules, quiet hours and daily budgets follow this zone, such as Europe/Berlin.
timezone: UTC

## Webhooks, outside agents, /healthz and /metrics. Slack and mail need no open port.
listen: 127.0.0.1:8040

people:
  me:
    admin: true
    ## In Slack: your profile, More, Copy member ID.
    # slack: U0123ABCD
    # email: me@example.com

## `signoff init` printed a link that creates the Slack app. docs/slack.md has the steps.
# slack:
#   bot_token: ${SLACK_BOT_TOKEN}
#   app_token: ${SLACK_APP_TOKEN}

## Workers read `support`. Approvals by mail need a mailbox of their own, which no worker may read.
## docs/email.md covers Gmail and Microsoft 365.
# mailboxes:
#   support:
#     address: support@example.com
#     imap: imaps://imap.example.com:993
#     smtp: smtp://smtp.example.com:587
#     password: ${SUPPORT_PASSWORD}
#   approvals:
#     address: signoff@example.com
#     imap: imaps://imap.example.com:993
#     smtp: smtp://smtp.example.com:587
#     password: ${APPROVALS_PASSWORD}

## For a model of your own, write openai-chat:NAME and add `base_url` and `price: {input: 0, output: 0}`.
# model:
#   name: anthropic:claude-sonnet-5-5
#   api_key: ${MODEL_KEY}
#   ## Leave this out for a model that does not reason.
#   effort: low

## A folder of help pages for workers to answer from: Markdown, HTML, PDF or Word.
# docs: help/

workspaces:
  ops:
    approvers: [me]
    ## Where proposals are sent. Invite the bot to the channel; its ID is at the foot of its details.
    # review:
    #   slack: C0123ABCD
    #   email: approvals
    interruptions_per_day: 20
    ## Dollars that the workspace's workers may spend on models.
    budget: {daily: 10}

workers:
  ## A playbook: fixed steps and no model. It proposes a task for each POST to /hooks/todo.
  todo:
    triggers:
      - webhook: {name: todo, secret: "${WEBHOOK_SECRET}", scheme: bearer}
    steps:
      - tool: task.add
        args: {title: "{{ event.title }}"}

  ## An agent: the model picks the calls, and each reply waits for an approver.
  # support:
  #   triggers:
  #     - email: {mailbox: support}
  #   instructions: Draft a short, friendly reply from the help pages. If they have no answer, ask for a person.
  #   tools: [docs.search, email.reply]

  ## An agent to talk to in a direct message. It sets reminders, and triggers for what should recur.
  # assistant:
  #   triggers:
  #     - slack: dm
  #   instructions: Help whoever writes, and be brief. Set up a trigger for anything that should recur.
  #   tools: [remind, reminder.list, reminder.remove, trigger.create, task.list, task.add, task.done]

  ## A coding agent or a script of your own, which asks through `signoff hook` or `signoff guard`.
  ## docs/agents.md has the steps.
  # coder:
  #   token: ${CODER_TOKEN}
  #   own_tools: {Read: read, Grep: read, Glob: read, "*": execute_sensitive}
