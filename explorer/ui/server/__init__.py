"""What the app adds to Streamlit's web server: start-up work, a Host check and the download route."""
