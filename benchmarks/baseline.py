"""The stock Streamlit page that the app is timed beside: a slider and six curves of 200 points."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

n = st.slider("n", 10, 110, 60)
x = np.linspace(0, 1, 200)
curves = [go.Scatter(x=x, y=np.exp(-n * x**2 / k), mode="lines") for k in range(1, 7)]
st.plotly_chart(go.Figure(curves))
