<?xml version="1.0" encoding="UTF-8"?>
<!-- Airbus A340-500. See docs/reference/types.md. -->
<PropertyList>
  <name>A345</name>
  <model>AI/Aircraft/A345/A345-EtihadAirways.xml</model>
  <model-origin>
    <forward-m>1.60</forward-m>
    <up-m>-0.01</up-m>
  </model-origin>
  <length-m>68.27</length-m>
  <span-m>59.32</span-m>
  <nose-gear-forward-m>25.96</nose-gear-forward-m>
  <main-gear-forward-m>1.50</main-gear-forward-m>
  <gear-track-m>6.95</gear-track-m>
  <door>
    <forward-m>28.32</forward-m>
    <right-m>-2.47</right-m>
    <up-m>5.36</up-m>
  </door>
  <more-door>
    <forward-m>15.32</forward-m>
    <right-m>-2.91</right-m>
    <up-m>5.36</up-m>
  </more-door>
  <inlet>
    <forward-m>13.12</forward-m>
    <right-m>-10.68</right-m>
    <up-m>4.58</up-m>
  </inlet>
  <wing-tip> <forward-m>-5.98</forward-m> <right-m>28.74</right-m> <up-m>7.07</up-m> </wing-tip>
  <tail-cone> <forward-m>-33.51</forward-m> <up-m>8.09</up-m> </tail-cone>
  <roof-m>8.83</roof-m> <belly-m>1.71</belly-m>
  <min-speed-kt>130</min-speed-kt>
  <approach-speed-kt>142</approach-speed-kt>
  <cruise-speed-kt>470</cruise-speed-kt>
  <max-speed-kt>493</max-speed-kt>
  <acceleration-mps2>0.6</acceleration-mps2>
  <deceleration-mps2>0.9</deceleration-mps2>
  <climb-fpm>1600</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>41000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>6</roll-deg-per-s>
  <runway-acceleration-mps2>1.4</runway-acceleration-mps2>
  <indicated-speed-kt>301</indicated-speed-kt>
  <cruise-climb-fpm>1300</cruise-climb-fpm>
  <cruise-altitude-ft>35600</cruise-altitude-ft>
  <endurance-h>15</endurance-h>
  <gear-below-kt>175</gear-below-kt>
  <hit-points>270</hit-points>
</PropertyList>
