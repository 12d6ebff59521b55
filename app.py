"""Run with: streamlit run app.py"""

# Streamlit imports this file once to start the server, then runs it as __main__ to draw each page.
# A worker process imports it as __mp_main__, and needs neither.
if __name__ == "__main__":
    from explorer.ui.shell import run

    run()
elif __name__ != "__mp_main__":
    import streamlit as st

    from explorer.ui.server import downloads, hosts, startup

    app = st.App(
        __file__, lifespan=startup.prepare_server, routes=[downloads.ROUTE], middleware=[hosts.MIDDLEWARE]
    )
