"""What every part uses: records, settings, redaction, text, files and errors."""
