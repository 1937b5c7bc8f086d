<?xml version="1.0" encoding="UTF-8"?>
<!-- Airbus A330-300. See docs/reference/types.md. -->
<PropertyList>
  <name>A333</name>
  <model>AI/Aircraft/A333/A333-AerLingus.xml</model>
  <model-origin>
    <forward-m>1.77</forward-m>
    <up-m>0.04</up-m>
  </model-origin>
  <length-m>64.27</length-m>
  <span-m>59.32</span-m>
  <nose-gear-forward-m>25.94</nose-gear-forward-m>
  <main-gear-forward-m>1.76</main-gear-forward-m>
  <gear-track-m>9.98</gear-track-m>
  <door>
    <forward-m>26.60</forward-m>
    <right-m>-2.42</right-m>
    <up-m>5.37</up-m>
  </door>
  <more-door>
    <forward-m>14.72</forward-m>
    <right-m>-2.91</right-m>
    <up-m>5.37</up-m>
  </more-door>
  <inlet>
    <forward-m>13.13</forward-m>
    <right-m>-10.68</right-m>
    <up-m>4.59</up-m>
  </inlet>
  <wing-tip> <forward-m>-5.97</forward-m> <right-m>28.74</right-m> <up-m>7.07</up-m> </wing-tip>
  <tail-cone> <forward-m>-31.54</forward-m> <up-m>8.07</up-m> </tail-cone>
  <roof-m>8.88</roof-m> <belly-m>1.98</belly-m>
  <min-speed-kt>128</min-speed-kt>
  <approach-speed-kt>140</approach-speed-kt>
  <cruise-speed-kt>470</cruise-speed-kt>
  <max-speed-kt>493</max-speed-kt>
  <acceleration-mps2>0.8</acceleration-mps2>
  <deceleration-mps2>0.9</deceleration-mps2>
  <climb-fpm>2300</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>41000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>6</roll-deg-per-s>
  <runway-acceleration-mps2>1.7</runway-acceleration-mps2>
  <indicated-speed-kt>297</indicated-speed-kt>
  <cruise-climb-fpm>1510</cruise-climb-fpm>
  <cruise-altitude-ft>37700</cruise-altitude-ft>
  <endurance-h>13</endurance-h>
  <gear-below-kt>170</gear-below-kt>
  <hit-points>260</hit-points>
</PropertyList>
