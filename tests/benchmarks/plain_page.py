"""The yardstick: Altair bars and a 30-node st.graphviz_chart, the plain Streamlit way.

The tree is bare boxes or, with `?same_picture`, the picture that the app would draw.
"""

import os

import altair as alt
import pandas as pd
import streamlit as st

step = st.session_state.step = st.session_state.get("step", 0) + st.button("Next", key="next")
left, right = st.columns(2)
if "same_picture" in st.query_params:
    left.graphviz_chart(os.environ["SAME_PICTURE"].replace("bmi", f"bmi {step}"))
else:
    nodes = "".join(f'n{n} [shape=box, label="attribute {n}\\nstep {step}"];' for n in range(30))
    left.graphviz_chart(f"digraph {{ {nodes} {''.join(f'n{(n - 1) // 2} -> n{n};' for n in range(1, 30))} }}")
gains = pd.DataFrame({"name": [f"a{n} {step}" for n in range(6)], "gain": [(n + step) % 7 for n in range(6)]})
right.altair_chart(alt.Chart(gains).mark_bar().encode(x="gain", y="name"))
