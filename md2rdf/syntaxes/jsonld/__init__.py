"""JSON-LD in `<script>` blocks."""
