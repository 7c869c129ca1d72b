"""Reads what people's files say: PDF, Word, Excel, PowerPoint and text. Attachments and read_file both come here."""
