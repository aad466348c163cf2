"""The commands that run beside an outside agent, and reach Signoff over HTTP."""
