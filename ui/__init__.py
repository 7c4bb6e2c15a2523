"""The Streamlit shell, the routes behind it, and the browser component."""
