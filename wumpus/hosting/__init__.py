"""Users' programs as agents: in processes of their own, behind courses' adapters, or in CLIPS."""
