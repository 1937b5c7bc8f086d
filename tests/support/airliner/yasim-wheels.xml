<?xml version="1.0" encoding="UTF-8"?>
<airplane mass="100000">
  <approach speed="135" aoa="6"> <control-setting axis="/controls/engines/engine/throttle" value="0.3"/> </approach>
  <cruise speed="430" alt="33000"> <control-setting axis="/controls/engines/engine/throttle" value="0.9"/> </cruise>
  <cockpit x="-2.4" y="0" z="0.8"/>
  <fuselage ax="0" ay="0" az="0" bx="-39" by="0" bz="0" width="3.8"/>
  <wing x="-16.5" y="1.9" z="-1" length="16" chord="6" taper="0.3" sweep="20" dihedral="5" camber="0.1">
    <stall aoa="16" width="6" peak="1.5"/>
  </wing>
  <hstab x="-36" y="0.8" z="1" length="6.5" chord="4" taper="0.4" sweep="25">
    <stall aoa="20" width="8" peak="1.5"/>
    <flap0 start="0" end="1" lift="1.7" drag="1.3"/>
    <control-input axis="/controls/flight/elevator-trim" control="FLAP0"/>
  </hstab>
  <vstab x="-35" y="0" z="2" length="7" chord="5" taper="0.3"> <stall aoa="16" width="6" peak="1.5"/> </vstab>
  <jet x="-13" y="0" z="-1.5" mass="9000" thrust="50000">
    <control-input axis="/controls/engines/engine/throttle" control="THROTTLE"/>
  </jet>
  <gear x="-4.12" y="0" z="-3.2" compression="0.4"/>
  <gear x="-19.67" y="2.86" z="-3.2" compression="0.4"> <control-input axis="/controls/gear/brake-parking" control="BRAKE"/> </gear>
  <gear x="-19.67" y="-2.86" z="-3.2" compression="0.4"> <control-input axis="/controls/gear/brake-parking" control="BRAKE"/> </gear>
  <ballast x="-4" y="0" z="0" mass="12000"/>
  <tank x="-15" y="0" z="-1" jet="true" capacity="10000"/>
</airplane>
