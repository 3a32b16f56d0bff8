"""What is made from stored events: logs, their verification, frames and statistics."""
