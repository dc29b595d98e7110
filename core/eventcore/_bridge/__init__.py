"""Sessions for hosts in other languages: JSON-RPC 2.0, one message a line, and its schema."""
