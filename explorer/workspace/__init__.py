"""A visitor's work as plain records, and the results that follow from it. No Streamlit."""
