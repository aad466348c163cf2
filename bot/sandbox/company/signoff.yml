# Acme Coffee, the company in `signoff demo`. The sandbox replaces every server and credential.
people:
  maya: {slack: U0MAYA, email: maya@acme.test, via: slack, admin: true}
  omar: {slack: U0OMAR, email: omar@acme.test, via: slack}
  fay: {email: fay@acme.test}

slack: {bot_token: "${SLACK_BOT_TOKEN}", app_token: "${SLACK_APP_TOKEN}"}

mailboxes:
  support: {address: support@acme.test, provider: gmail, password: "${SUPPORT_PASSWORD}"}
  billing: {address: billing@acme.test, provider: gmail, password: "${BILLING_PASSWORD}"}
  approvals: {address: signoff@acme.test, provider: gmail, password: "${APPROVALS_PASSWORD}"}

docs: help/

actions:
  refund:
    description: Refund an order
    risk: spend
    request: {method: POST, url: "https://pay.acme.test/refunds"}
    params: {order: string}

workspaces:
  ops:
    approvers: [maya, omar]
    review: {slack: C0OPS, email: approvals}
    approvals:
      - {tool: refund, approvers: [fay]}

workers:
  support:
    description: Answers customers from the help pages.
    triggers:
      - email: {mailbox: support}
        when: not event.automated
    steps:
      - tool: docs.search
        args: {query: "{{ event.subject }} {{ event.text }}", limit: 1}
        as: pages
      # An approver's words are for the worker. With no model to follow them, it looks them up.
      - tool: docs.search
        when: feedback
        args: {query: "{{ feedback }}", limit: 1}
        as: more
      - tool: email.reply
        args:
          body: |-
            Hello {{ event.sender.split(" ")[0] }},

            {{ pages[0].text if pages else "Thank you for writing. One of us will answer within a day." }}
            {{- "\n\n" ~ more[0].text if feedback and more and more[0].text not in pages | map(attribute="text") | list else "" }}

            Best wishes,
            Acme Coffee

  refunds:
    description: Prepares refunds, which Fay approves by mail.
    triggers:
      - email: {mailbox: billing}
        when: event.subject.startswith("Refund order ")
    steps:
      - tool: refund
        args: {order: "{{ event.subject.split()[2] }}"}

  answers:
    description: Answers the team from the help pages.
    triggers:
      - slack: mention
      - slack: dm
    steps:
      - tool: docs.search
        args: {query: "{{ event.text }}", limit: 1}
        as: pages
      - tool: slack.reply
        args: {text: "{{ pages[0].text if pages else 'The help pages say nothing about that.' }}"}

  coder:
    description: A coding agent that runs elsewhere, and asks before it acts.
    token: ${DEMO_CODER_TOKEN}
    own_tools: {Read: read, "*": execute_sensitive}
