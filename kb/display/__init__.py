"""Tables and graphs of formulas, written as text, LaTeX, HTML and Mermaid."""
