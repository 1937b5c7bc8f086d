<?xml version="1.0" encoding="UTF-8"?>
<!-- Draws nothing. It tells Swap.nas that the pager has come this far. -->
<PropertyList>
  <nasal>
    <load>
      var signal = cmdarg().getNode("marker-read");
      if (signal != nil) signal.setBoolValue(1);
    </load>
  </nasal>
</PropertyList>
