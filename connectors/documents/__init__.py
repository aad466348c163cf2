"""Reading PDF, Word, spreadsheet, text and picture files, in a process that is held to limits."""
